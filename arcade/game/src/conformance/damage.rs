//! Edits that a person or a failing disk might make to a save.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::Rng;

/// Damages the setup, the opening or the moves in one place, and says how.
pub(super) fn inflict(save: &mut Value, rng: &mut Rng) -> String {
    let part = ["setup", "opening", "moves", "moves", "moves"][rng.below(5)];
    let mut path = format!("/{part}");
    while let Some(child) = save
        .pointer(&path)
        .and_then(|value| random_child(value, rng))
    {
        path = format!("{path}/{child}");
    }
    let Some(value) = save.pointer_mut(&path) else {
        return "no change".to_owned();
    };
    let change = change(value, rng);
    if let Some(moves) = save["moves"].as_array().map(Vec::len) {
        save["position"] = moves.into();
    }
    format!("{path} {change}")
}

/// The path of one number for each numeric field of the setup and the events.
pub(super) fn numbers(save: &Value) -> Vec<String> {
    fn collect(value: &Value, path: String, found: &mut BTreeMap<String, String>) {
        match value {
            Value::Number(_) => {
                found.insert(path.replace(|c: char| c.is_ascii_digit(), ""), path);
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    collect(item, format!("{path}/{index}"), found);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    collect(field, format!("{path}/{key}"), found);
                }
            }
            _ => {}
        }
    }
    let mut found = BTreeMap::new();
    for part in ["setup", "opening", "moves"] {
        collect(&save[part], format!("/{part}"), &mut found);
    }
    found.into_values().collect()
}

/// Mostly goes down to a leaf, and now and then stops at a list.
fn random_child(value: &Value, rng: &mut Rng) -> Option<String> {
    match value {
        Value::Array(items) if !items.is_empty() && rng.chance(0.8) => {
            Some(rng.below(items.len()).to_string())
        }
        Value::Object(fields) => {
            let keys: Vec<&String> = fields.keys().filter(|&key| key != "line").collect();
            rng.pick(&keys).map(|&key| key.clone())
        }
        _ => None,
    }
}

fn change(value: &mut Value, rng: &mut Rng) -> String {
    let replacements = match value {
        Value::Array(items) if !items.is_empty() => {
            let index = rng.below(items.len());
            if rng.chance(0.5) {
                items.insert(index, items[index].clone());
                return format!("holding item {index} twice");
            }
            items.remove(index);
            return format!("lacking item {index}");
        }
        Value::Number(_) => json!([0, 1, 2, 9, 255, 65_535, u32::MAX, u64::MAX, -1]),
        Value::String(_) => json!(["", "a", "a1", "c3", "zz999", "é猫", "0", "1/0"]),
        Value::Bool(flag) => json!([!*flag]),
        _ => json!([null, 0, "a1", [], {}]),
    };
    let replacements = replacements.as_array().map_or(&[][..], Vec::as_slice);
    *value = rng.pick(replacements).cloned().unwrap_or_default();
    format!("set to {value}")
}
