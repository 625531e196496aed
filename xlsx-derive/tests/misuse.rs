//! A misused attribute is a compile error on the user's own token.

#[test]
fn misused_attributes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
