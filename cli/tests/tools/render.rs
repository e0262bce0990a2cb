//! `gpu_instr::layout::render`, on a type with every kind of field.

use gpu_instr::layout::render::{Json, Svg, Table};
use gpu_instr::{Layout, gpu_instr, i10, u1, u2, u3, u6, u9, u15};
use serde_json::{Value, json};

#[gpu_instr(bits = 2)]
enum Size {
    Half = 1,
    Full = 2,
}

#[gpu_instr(bits = 16)]
struct Direct {
    reg: u15,
    #[tag(0)]
    _mode: u1,
}

#[gpu_instr(bits = 16)]
struct Indirect {
    sign: u1,
    size: Result<Size, u2>,
    #[must_be(5)]
    _five: u3,
    low: u9,
    #[tag(1)]
    _mode: u1,
    #[join(low, sign)]
    offset: i10,
}

#[gpu_instr(bits = 16, tagged)]
union Src {
    direct: Direct,
    indirect: Indirect,
}

#[gpu_instr(bits = 40)]
#[doc(alias = "word<a&b>\\")]
struct Word {
    lanes: [u6; 3],
    src: Src,
    _rest: u6,
}

#[test]
fn the_table_has_every_field_at_its_place_in_the_word() {
    assert_eq!(
        Table(Word::LAYOUT).to_string(),
        "\
Word: struct, 40 bits, also called word<a&b>\\

    bits  field       type
    17:0  lanes       [u6; 3]
   33:18  src         Src       tagged union
   33:18    direct    Direct
   32:18      reg     u15
      33      _mode   u1        tag 0
   33:18    indirect  Indirect
      18      sign    u1        part of a join
   20:19      size    Size
   23:21      _five   u3        must be 5
   32:24      low     u9        part of a join
      33      _mode   u1        tag 1
18,32:24      offset  i10       joins sign, low
   39:34  _rest       u6        padding
"
    );
    let variants = "Size: enum, 2 bits\n\nvalue  variant\n    1  Half\n    2  Full\n";
    assert_eq!(Table(Size::LAYOUT).to_string(), variants);
}

#[test]
fn the_json_has_the_documented_keys() {
    let word: Value = serde_json::from_str(&Json(Word::LAYOUT).to_string()).unwrap();
    assert_eq!((&word["version"], &word["type_aliases"]), (&json!(1), &json!(["word<a&b>\\"])));
    let fields = word["fields"].as_array().unwrap();
    let field = |path| fields.iter().find(|field| field["path"] == path).unwrap();
    assert_eq!(
        *field("src.indirect.offset"),
        json!({
            "path": "src.indirect.offset", "lsb": 24, "width": 10, "role": "join", "leaf": true,
            "aliases": [], "type": "i10", "type_aliases": [], "kind": "signed",
            "parts": [{"name": "low", "lsb": 24, "width": 9}, {"name": "sign", "lsb": 18, "width": 1}],
        })
    );
    assert_eq!(field("lanes")["length"], 3);
    assert_eq!(field("lanes[2]")["lsb"], 12);
    assert_eq!(field("src")["tagged"], true);
    assert_eq!(field("src.indirect._five")["value"], 5);
    assert_eq!(field("src.indirect.size")["variants"][1], json!({"name": "Full", "value": 2}));
}

#[test]
fn the_diagram_has_a_box_for_each_field_in_each_row_that_it_reaches() {
    let svg = Svg(Word::LAYOUT).to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    // The left edge and the width, in bits from the left of the row.
    let boxes = |tip: &str| {
        let titles = document.descendants().filter(|node| node.has_tag_name("title"));
        let rects =
            titles.filter(|title| title.text() == Some(tip)).filter_map(|title| title.parent());
        let bits = |value: Option<&str>| value.unwrap().parse::<u32>().unwrap() / 26;
        Vec::from_iter(rects.map(|rect| (bits(rect.attribute("x")), bits(rect.attribute("width")))))
    };
    assert_eq!(boxes("lanes[0]: u6, 5:0"), [(26, 6)]);
    assert_eq!(boxes("reg: u15, 32:18"), [(0, 14), (31, 1)]);
    assert_eq!(boxes("_mode: u1, 33"), [(30, 1), (30, 1)]);
    assert!(svg.contains(">src.indirect.offset: i10 = {sign, low}<"));
}

#[test]
fn a_name_stays_text() {
    static ODD: Layout = Layout { name: "</text>\"&\n", ..*Size::LAYOUT };
    let svg = Svg(&ODD).to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("</text>\"&\u{fffd}")));
    let json: Value = serde_json::from_str(&Json(&ODD).to_string()).unwrap();
    assert_eq!(json["type"], ODD.name);
}
