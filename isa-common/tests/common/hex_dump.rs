//! Hex dumps as people paste them.

use isa_common::parse_hex_dump;

#[test]
fn every_common_form_gives_the_same_bytes() {
    let bytes =
        [0x4070040e_108e000e_u64.to_le_bytes(), 0x03000000_00000000_u64.to_le_bytes()].concat();
    for dump in [
        "0x108e000e, 0x4070040e, 0x00000000, 0x03000000",
        "108E000E 4070040E\r\n00000000 03000000\r\n",
        "\u{feff}{ 0x108e000eu, 0x4070040eu, /* größer */\n\t0x0, 0x3000000 };",
        "0000: 4070040e108e000e # first\n0008: 0300000000000000",
        "[4070040ex_108e000ex]\n[03000000x_00000000x]",
        "0e 00 8e 10 0e 04 70 40 00 00 00 00 00 00 00 03",
        "0x03000000000000004070040e108e000e",
        "0008 108E000E 4070040E\n0010 00000000 03000000",
        "\t:2:0000:0000[4070040ex_108e000ex] add.f r3.z\r\n\t:0:0001:0001[03000000x_00000000x] end",
        "static const uint32_t code[4] = {\n0x108e000e, 0x4070040e, 0x0, 0x3000000\n};",
    ] {
        assert_eq!(parse_hex_dump(dump).unwrap(), bytes, "{dump}");
    }
}

#[test]
fn an_ambiguous_dump_is_refused_with_its_cause() {
    for (dump, error) in [
        ("0e00 8e10", "1:1: words of 4 hex digits have no clear size or byte order"),
        ("0x108e000e 0x0e", "1:12: this word has 2 hex digits among words of 8"),
        ("0x108e000e1, 0x4070040e", "1:1: words of 9 hex digits"),
        ("[0] 0x108e000e\n[1] 0x4070040e", "1:2: this word has 1 hex digits among words of 8"),
        (
            "00000010 108e000e 4070040e\n00000018 00000000 03000000",
            "1:1: the first column looks like addresses",
        ),
        ("0000 108E000E 4070040E\n0016 00000000 03000000", "2:1: this word has 4 hex digits"),
        ("int len = 0x108e000e;", "1:1: expected a hex word"),
        ("0x108e000e, nop", "1:13: expected a hex word, found `nop`"),
    ] {
        let found = parse_hex_dump(dump).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}
