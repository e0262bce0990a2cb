//! Each variant finds its own row, however the rows are numbered.

macro_rules! assert_rows {
    ($a:literal, $b:literal, $c:literal) => {{
        isa_common::table! {
            #[derive(Clone, Copy, Debug, PartialEq)]
            enum Letter: char {
                A = $a, "a", 'A';
                B = $b, "b", 'B';
                C = $c, "c", 'C';
            }
        }
        let row = |letter: &Letter| (letter.name(), letter.text().as_str(), *letter.info());
        assert!(Letter::ALL.iter().map(row).eq([
            ("a", "a", 'A'),
            ("b", "b", 'B'),
            ("c", "c", 'C')
        ]));
    }};
}

#[test]
fn numbers_may_be_dense_sparse_large_or_negative() {
    assert_rows!(0, 1, 2);
    assert_rows!(2, 0, 1);
    assert_rows!(1023, 7, 300);
    assert_rows!(0x7000_0000, 0, 1);
    assert_rows!(3, -1, 0);
}
