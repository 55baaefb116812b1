//! Values: the recorded bytes, seeded round trips of every type, and what is refused.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use serde_json::{Value, json};

use super::decimal::Decimal;
use super::*;
use crate::error::Error;
use crate::text::hex;

/// A structure laid out by the alignment rules.
pub fn structure(fields: impl IntoIterator<Item = (impl Into<String>, Type)>) -> Type {
    let mut end = 0_usize;
    let fields = fields.into_iter().map(|(name, value)| {
        let offset = end.next_multiple_of(value.alignment());
        end = offset + value.width().unwrap_or(8);
        Field { name: name.into(), offset, value }
    });
    Structure::new("ZTEST", fields.collect()).into()
}

pub fn of_scalars<const N: usize>(fields: [(&str, Scalar); N]) -> Type {
    structure(fields.map(|(name, scalar)| (name, Type::Scalar(scalar))))
}

pub fn table(row: Type) -> Type {
    Type::Table(row.into())
}

fn packed(bytes: usize, decimals: usize) -> Scalar {
    Scalar::Packed { bytes, decimals }
}

fn through_bytes(kind: Scalar, value: Value) -> Result<Value, String> {
    Ok(scalar::decode(kind, &scalar::encode(kind, &value)?).unwrap())
}

fn from_xml(of: &Type, document: &str) -> crate::rfc::error::Result<Value> {
    xml::decode(of, document.as_bytes(), &mut super::Flaws::default())
}

fn from_image(of: &Type, bytes: &[u8]) -> crate::rfc::error::Result<Value> {
    flat::decode(of, bytes, &mut super::Flaws::default())
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_values_decode_and_encode_exactly() {
    let file = crate::recordings::load("rfc/values.tsv");
    let rows: Vec<Vec<&str>> = file.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 32);
    for row in rows {
        let (text, wire) = (row[1], row[2]);
        let bytes: Vec<u8> =
            (0..wire.len()).step_by(2).map(|at| u8::from_str_radix(&wire[at..at + 2], 16).unwrap()).collect();
        let (kind, value) = match row[0] {
            "password" => {
                let seed = u32::from_le_bytes(*bytes.first_chunk().unwrap());
                assert_eq!(crate::rfc::wire::logon::scramble(text.as_bytes(), seed), bytes);
                continue;
            }
            "STRING" => (Scalar::String, json!(text)),
            "XSTRING" => {
                assert_eq!(text, wire);
                (Scalar::XString, json!(BASE64_STANDARD.encode(&bytes)))
            }
            "NUMC10" => (Scalar::Numc(10), json!(text)),
            "DEC23.2" => (packed(12, 2), json!(text)),
            "DEC15.2" => (packed(8, 2), json!(text)),
            "FLTP" => (Scalar::Float, text.parse().unwrap()),
            "INT8" => (Scalar::Int8, text.parse().unwrap()),
            "UTCLONG" => (Scalar::UtcLong, json!(text)),
            "DECFLOAT16" => (Scalar::DecFloat16, json!(text)),
            "DECFLOAT34" => (Scalar::DecFloat34, json!(text)),
            other => panic!("{other}"),
        };
        assert_eq!(scalar::decode(kind, &bytes), Some(value.clone()), "{row:?}");
        assert_eq!(hex(&scalar::encode(kind, &value).unwrap()), wire, "{row:?}");
    }
}

fn any_scalar(rng: &mut Rng, index: usize) -> Scalar {
    use Scalar::*;
    let (length, bytes) = (rng.usize(1..20), rng.usize(1..=16));
    let decimal = packed(bytes, rng.usize(0..=14.min(2 * bytes - 1)));
    let all = [
        Char(length),
        Numc(length),
        Date,
        Time,
        Raw(length),
        decimal,
        Int1,
        Int2,
        Int4,
        Int8,
        Float,
        DecFloat16,
        DecFloat34,
        UtcLong,
        String,
        XString,
    ];
    all[index % all.len()]
}

fn any_type(rng: &mut Rng, depth: usize) -> Type {
    match rng.usize(..6) {
        0 | 1 if depth > 0 => {
            let names = ["A", "/NS/B", "C_1", "4D", "E%"];
            structure(names[..rng.usize(1..=5)].iter().map(|name| (*name, any_type(rng, depth - 1))))
        }
        2 if depth > 0 => table(any_type(rng, depth - 1)),
        _ => {
            let index = rng.usize(..);
            Type::Scalar(any_scalar(rng, index))
        }
    }
}

fn any_text(rng: &mut Rng, units: usize) -> String {
    let alphabet = ['a', 'Z', ' ', '<', '&', '>', '"', '\n', '\r', '\t', '\u{1}', 'ü', '€', '😀'];
    let mut text: String = (0..rng.usize(..=units)).map(|_| rng.choice(alphabet).unwrap()).collect();
    while text.encode_utf16().count() > units {
        text.pop();
    }
    text
}

fn any_decimal(rng: &mut Rng, digits: usize, exponent: i32) -> Value {
    let digits = rng.u32(1..=digits as u32);
    let coefficient = rng.u128(1..10_u128.pow(digits));
    Decimal { is_negative: rng.bool(), coefficient, exponent }.to_string().into()
}

/// A value in the form in which it is read back.
fn any_value(rng: &mut Rng, of: &Type) -> Value {
    let bytes =
        |rng: &mut Rng, length| json!(BASE64_STANDARD.encode((0..length).map(|_| rng.u8(..)).collect::<Vec<_>>()));
    let (wide, length) = (rng.i32(-398..=369), rng.usize(..200));
    let exponent = if rng.bool() { wide } else { wide % 8 };
    match of {
        Type::Structure(structure) => {
            structure.fields.iter().map(|f| (f.name.clone(), any_value(rng, &f.value))).collect()
        }
        Type::Table(row) => (0..rng.usize(..4)).map(|_| any_value(rng, row)).collect(),
        Type::Unsupported { .. } => Value::Null,
        Type::Scalar(kind) => match *kind {
            Scalar::Char(length) => any_text(rng, length).trim_end_matches(' ').into(),
            Scalar::Numc(length) => (0..length).map(|_| rng.digit(10)).collect::<String>().into(),
            Scalar::Date => format!("{:04}{:02}{:02}", rng.u16(1..=9999), rng.u8(1..=12), rng.u8(15..=28)).into(),
            Scalar::Time => format!("{:02}{:02}{:02}", rng.u8(..24), rng.u8(..60), rng.u8(..60)).into(),
            Scalar::Raw(length) => bytes(rng, length),
            Scalar::XString => bytes(rng, length),
            Scalar::Packed { bytes, decimals } => any_decimal(rng, 2 * bytes - 1, -(decimals as i32)),
            Scalar::Float => json!((rng.f64() - 0.5) * 10_f64.powi(wide % 300)),
            Scalar::DecFloat16 => any_decimal(rng, 16, exponent),
            Scalar::DecFloat34 => any_decimal(rng, 34, exponent * 15),
            Scalar::UtcLong => calendar::stamp(rng.i64(..3_155_380_704_000_000_000).max(0)).unwrap().into(),
            Scalar::String => any_text(rng, 40).into(),
            integer => integer.range().map(|(least, most)| rng.i64(least..=most)).into(),
        },
    }
}

#[test]
fn every_type_survives_both_forms() {
    let mut rng = Rng::with_seed(6);
    for round in 0..6_000 {
        let of = if round < 4_800 { Type::Scalar(any_scalar(&mut rng, round)) } else { any_type(&mut rng, 3) };
        let value = any_value(&mut rng, &of);
        let document = xml::encode("/NS/P", &of, &value).unwrap();
        assert!(xml::is_named(document.as_bytes(), "/NS/P") && !xml::is_named(document.as_bytes(), "P"));
        assert_eq!(from_xml(&of, &document).unwrap(), value, "{of:?} {document}");
        if !of.is_deep() {
            let bytes = flat::encode(&of, &value).unwrap();
            assert!(of.width().is_none_or(|width| width == bytes.len()));
            assert_eq!(from_image(&of, &bytes).unwrap(), value, "{of:?}");
        }
    }
}

#[test]
fn arbitrary_bytes_and_cut_documents_give_errors_and_no_panic() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..1_500 {
        let of = any_type(&mut rng, 2);
        let noise: Vec<u8> = (0..of.width().unwrap_or(9)).map(|_| rng.u8(..)).collect();
        from_image(&of, &noise).ok();
        if of.width().is_some() {
            assert!(from_image(&of, &[&noise[..], &[0]].concat()).is_err());
            assert!(from_image(&of, &[]).is_err());
        }
        let document = xml::encode("P", &of, &any_value(&mut rng, &of)).unwrap();
        let cut = &document[..document.floor_char_boundary(rng.usize(..document.len()))];
        assert!(from_xml(&of, cut).is_err(), "{cut}");
    }
}

#[test]
fn values_as_people_type_them_are_taken() {
    for (kind, given, read) in [
        (Scalar::Char(1), json!(true), json!("X")),
        (Scalar::Char(4), json!(1000), json!("1000")),
        (Scalar::Char(2), json!(" a      "), json!(" a")),
        (Scalar::Numc(4), json!(42), json!("0042")),
        (Scalar::Date, json!("2024-02-29"), json!("20240229")),
        (Scalar::Date, json!(""), json!("00000000")),
        (Scalar::Time, json!("23:59:59"), json!("235959")),
        (Scalar::Raw(3), json!("/w=="), json!("/wAA")),
        (Scalar::Int4, json!(" -21"), json!(-21)),
        (Scalar::Int4, json!(21.0), json!(21)),
        (packed(8, 2), json!(0.1), json!("0.10")),
        (packed(8, 2), json!(1234567890123.45), json!("1234567890123.45")),
        (packed(8, 2), json!("12.500-"), json!("-12.50")),
        (packed(8, 2), json!("-0"), json!("0.00")),
        (packed(16, 0), json!("9".repeat(31)), json!("9".repeat(31))),
        (Scalar::DecFloat16, json!("10000000000000000000"), json!("1000000000000000E+4")),
        (Scalar::DecFloat16, json!("1E+384"), json!("1000000000000000E+369")),
        (Scalar::UtcLong, json!("2026-01-02 03:04:05.6Z"), json!("2026-01-02T03:04:05.6000000")),
    ] {
        assert_eq!(through_bytes(kind, given.clone()), Ok(read), "{given}");
    }
}

#[test]
fn what_does_not_fit_is_refused_and_never_cut_or_rounded() {
    for (kind, given, reason) in [
        (Scalar::Char(3), json!("abcd"), "has 4 characters, and only 3 fit"),
        (Scalar::Char(1), json!("😀"), "has 2 characters"),
        (Scalar::Char(9), json!(1.10), "in quotes"),
        (Scalar::Char(9), json!(true), "true or false"),
        (Scalar::Numc(2), json!("123"), "only 2 fit"),
        (Scalar::Numc(2), json!("-1"), "only digits"),
        (Scalar::Date, json!("20230229"), "not a date"),
        (Scalar::Date, json!("01.02.2024"), "not a date"),
        (Scalar::Date, json!("15821010"), "not a date"),
        (Scalar::Time, json!("240001"), "not a time"),
        (Scalar::Raw(2), json!("AAAA"), "only 2 fit"),
        (Scalar::Raw(3), json!("F1F2F3"), "not base64"),
        (Scalar::Int1, json!(256), "from 0 to 255"),
        (Scalar::Int2, json!(1.5), "whole number"),
        (Scalar::Int8, json!(u64::MAX), "whole number"),
        (Scalar::Float, json!("1e999"), "finite"),
        (packed(3, 2), json!("1.005"), "more than 2 decimal places"),
        (packed(3, 2), json!("1000"), "more than 3 digits before"),
        (packed(3, 2), json!("1e300"), "more than 3 digits before"),
        (packed(3, 2), json!("1,5"), "not a decimal number"),
        (packed(16, 2), "100000000000000000.01".parse().unwrap(), "in quotes"),
        (Scalar::DecFloat34, json!(0.1), "in quotes"),
        (Scalar::DecFloat16, json!("12345678901234567"), "does not round"),
        (Scalar::DecFloat16, json!("1E+385"), "does not fit"),
        (Scalar::UtcLong, json!("2026-01-02T03:04:05.12345678"), "time stamp"),
        (Scalar::String, json!("a\0b"), "NUL"),
        (Scalar::String, json!([]), "single value"),
    ] {
        let refusal = through_bytes(kind, given.clone()).unwrap_err();
        assert!(refusal.contains(reason), "{given}: {refusal}");
    }
}

#[test]
fn a_refusal_names_the_path_of_its_field() {
    let of = structure([("ITEMS", table(of_scalars([("ID", Scalar::Char(2))])))]);
    let refusal = |value| Error::from(xml::encode("P", &of, &value).unwrap_err().within("P")).message;
    assert_eq!(refusal(json!({"items": [{}, {"id": "abc"}]})), "P.ITEMS[1].ID has 3 characters, and only 2 fit");
    assert_eq!(refusal(json!({"ITEMS": [{"IDD": 1}]})), "P.ITEMS[0].IDD is not known; the interface has ID");
    assert_eq!(refusal(json!({"ITEMS": [], "items": []})), "P.ITEMS is given twice");
}

#[test]
fn packed_signs_are_read_as_sap_writes_them() {
    let read = |bytes: [u8; 2]| scalar::decode(packed(2, 1), &bytes);
    assert_eq!([[0x12, 0x3b], [0x12, 0x3f], [0, 0]].map(read), ["-12.3", "12.3", "0.0"].map(|text| Some(json!(text))));
    assert_eq!([read([0x1a, 0x3c]), read([0x12, 0x34])], [None, None]);
}

#[test]
fn xml_is_read_as_the_server_writes_it() {
    let of = of_scalars([
        ("D", Scalar::Date),
        ("F", Scalar::Float),
        ("P", packed(4, 2)),
        ("S", Scalar::String),
        ("X", Scalar::XString),
        ("N", Scalar::Numc(2)),
    ]);
    let document =
        "<A><D>0000-00-00</D><F>1.5000000000000000E+00</F><S> a\r\n&#39;&lt;&#x1; </S><X>3q2+\n7w==</X><N/></A>";
    let expected = json!({"D": "00000000", "F": 1.5, "P": "0.00", "S": " a\r\n'<\u{1} ", "X": "3q2+7w==", "N": "00"});
    assert_eq!(from_xml(&of, document).unwrap(), expected);
    assert!(from_xml(&of, "<A><NEW>1</NEW></A>").is_err());
    assert!(from_xml(&of, &"<S>".repeat(100_000)).is_err());
    let written = xml::encode("/A/B", &of, &json!({"D": "20261126", "S": "<&"})).unwrap();
    assert_eq!(written, "<_-A_-B><D>2026-11-26</D><F>0.0</F><P>0.00</P><S>&#60;&#38;</S><X></X><N>00</N></_-A_-B>");
}

#[test]
fn a_flawed_field_of_a_deep_value_is_named_once_and_the_rest_is_read() {
    let field = |name: &str, kind| Field { name: name.into(), offset: 0, value: Type::Scalar(kind) };
    let row = Structure::new("ZROW", vec![field("P", packed(2, 1)), field("S", Scalar::String)]);
    let document = "<T><item><P>1.5</P><S>a&#55357;</S></item><item><P>?</P><S>b</S></item><item><P>*.0</P></item></T>";
    let (of, mut flaws) = (Type::Table(Type::from(row).into()), super::Flaws::default());
    let rows = flaws.in_field("T", |flaws| xml::decode(&of, document.as_bytes(), flaws)).unwrap();
    assert_eq!(rows, json!([{"P": "1.5", "S": "a\u{fffd}"}, {"P": null, "S": "b"}, {"P": null, "S": ""}]));
    assert_eq!(
        flaws.notes().collect::<Vec<_>>(),
        [
            "T[0].S holds bytes that are no valid text, shown as U+FFFD.",
            "Shown as null: T[1].P: SAP sent no valid value of its type. The same goes for 1 more row."
        ]
    );
}
