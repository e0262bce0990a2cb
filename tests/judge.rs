//! Generated code as clippy sees it.

#[path = "outside/project.rs"]
mod project;

#[test]
fn generated_code_is_silent_under_pedantic_clippy() {
    let source = include_str!("outside/fixtures/strict.rs");
    project::Project::new("pedantic", "renamed", "lib.rs", source).succeed(&["clippy"]);
}
