//! `gpu-isa port` on C++ headers. These need a C++ compiler: `CXX`, or else `c++`.

#[path = "../tools/current.rs"]
mod current;
#[allow(dead_code, reason = "the other test binaries use the rest")]
#[path = "../cli/folder.rs"]
mod folder;
#[path = "../tools/run_port.rs"]
mod run_port;

use current::assert_current;
use folder::{Folder, Run};
use run_port::{port, success};

fn headers() -> Folder {
    Folder::with(&[("classes.hpp", include_bytes!("../tools/headers/classes.hpp"))])
}

#[test]
fn cpp_is_ported() {
    let (module, warnings) = success(headers().run("port classes.hpp"));
    assert_current("tests/tools/ported/classes.rs", &module);
    assert_eq!(warnings, "warning: `isa::Visitor` is skipped: it has virtual methods\n");
}

#[test]
fn cpp_goes_to_the_named_c_compiler_rather_than_to_one_for_another_target() {
    let folder = Folder::with(&[("x.h", b"namespace n { struct s { WORD a; }; }")]);
    let mut command = folder.command("port x.h");
    command.env("CC", "env cc -DWORD='signed short'").env_remove("CXX");
    assert!(Run::of(&mut command).text().contains("pub a: i16,"));
}

#[test]
fn a_template_that_was_never_instantiated_is_reported() {
    let header = "template <int N> struct G { int v : N; }; using I = G<7>; struct s { char c; };";
    let (_, warnings) = success(port(header, ""));
    assert!(
        warnings.contains("`G<7>` is skipped: it is declared, but not defined or instantiated")
    );
}

#[test]
fn type_takes_a_scoped_name() {
    let module = headers().run("port classes.hpp --type isa::Header").text();
    assert!(module.contains("struct Header ") && !module.contains("Load"));
}

#[test]
fn a_h_file_may_be_cpp() {
    for flags in ["", "-- -x c++ -Wall -Werror"] {
        let module = port("namespace n { struct s { uint8_t a; }; }", flags).text();
        assert!(module.contains("/// `n::s`."));
    }
}

#[test]
fn padding_whose_width_is_a_template_argument_is_never_missing() {
    let header =
        "template <int N> struct w { unsigned a : N, : 32 - N; }; struct s { w<32> a; w<5> b; };";
    assert_eq!(success(port(header, "")).1, "");
}

#[test]
fn a_broken_h_file_in_cpp_gets_the_messages_of_cpp() {
    for (rest, cause) in [("struct s { wat x; };", "wat"), ("#include <gone.h>", "gone.h")] {
        let run = port(&format!("#include <cstdint>\n{rest}"), "");
        run.assert_fails(1, "the header doesn't compile");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}
