use gpu_instr::{gpu_instr, i10, u6};
use serde::{Deserialize, Serialize};

#[gpu_instr(bits = 6)]
#[derive(Serialize, Deserialize)]
struct Reg(u6);

#[gpu_instr(bits = 16, fields_derive(Serialize, Deserialize))]
struct Load {
    #[serde(rename = "register")]
    reg: Reg,
    offset: i10,
}

#[test]
fn the_twin_travels_by_field_name() {
    let word = Load::new().with_reg(Reg(u6!(7))).with_offset(i10!(-3));
    let json = serde_json::to_string(&word.to_fields()).unwrap();
    assert_eq!(json, r#"{"register":7,"offset":-3}"#);
    assert_eq!(Load::from_fields(serde_json::from_str(&json).unwrap()), word);
}

#[test]
fn an_integer_out_of_range_is_refused() {
    let error = serde_json::from_str::<Reg>("64").unwrap_err();
    assert!(error.to_string().starts_with("64 does not fit u6 (0 to 63)"), "{error}");
}
