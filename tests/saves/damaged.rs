use serde_json::Value;

/// Each copy of `save` that has one number, flag or list damaged.
pub fn damaged(save: &Value) -> Vec<Value> {
    let inside = |index: &dyn serde_json::value::Index| -> Vec<Value> {
        let with = |part| {
            let mut copy = save.clone();
            copy[index] = part;
            copy
        };
        damaged(&save[index]).into_iter().map(with).collect()
    };
    match save {
        Value::Number(_) => [0, 2, 255, u64::MAX].map(Value::from).into(),
        Value::Bool(flag) => vec![(!flag).into()],
        Value::Array(items) => {
            (0..items.len()).flat_map(|i| inside(&i)).chain([Value::Array(Vec::new())]).collect()
        }
        Value::Object(fields) => fields.keys().flat_map(|key| inside(key)).collect(),
        Value::Null | Value::String(_) => Vec::new(),
    }
}
