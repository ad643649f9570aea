//! The limits of docs/limits.md that no other test meets on its way.

use zsheet::{ErrorKind, Session, Value, Workbook};

use crate::support::{at, range, workbook};

#[test]
fn a_label_or_a_name_that_is_too_long_is_refused() {
    let mut sheet = Workbook::new();
    sheet.enter(at("A1"), &"é".repeat(32_767)).unwrap();
    assert_eq!(sheet.enter(at("A1"), &"é".repeat(32_768)).unwrap_err().kind(), ErrorKind::Limit);
    sheet.set_value(at("A2"), Value::Text("é".repeat(32_768).into())).unwrap();
    assert_eq!(sheet.value(at("A2")), Value::Err);
    sheet.define_name(&"N".repeat(255), range("A1")).unwrap();
    let error = sheet.define_name(&"N".repeat(256), range("A1")).unwrap_err();
    assert!(error.message().contains("255"), "{error}");
}

#[test]
fn a_setting_past_its_limit_is_refused() {
    for (keys, limit) in [("/wcs241~", "240"), ("/rff16~~", "15"), ("/wgri51~", "50")] {
        let error = Session::new(Workbook::new()).type_keys(keys).unwrap_err();
        assert!(error.message().contains(limit), "{error}");
    }
    assert!(Workbook::new().set_iterations(51).is_err());
}

#[test]
fn an_output_that_would_be_too_large_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (cell, name, cause) in
        [("ZZZ9000", "a.csv", "150000000 fields"), ("A2049", "a.wks", "A2049")]
    {
        let error = workbook(&[(cell, "1")]).save(folder.path().join(name)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
