//! Which diagnostics the editor has been given.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types::Diagnostic;
use serde_json::{Value, json};

use super::documents::Documents;
use crate::job::Diagnostics;

/// The latest of each check, by the URI that was checked. A check may find fault with other files too.
#[derive(Default)]
pub struct Published(BTreeMap<String, Diagnostics>);

impl Published {
    /// Whether the last check of `uri` found anything.
    pub fn has_found(&self, uri: &str) -> bool {
        self.0.contains_key(uri)
    }

    /// Replaces what the check of `uri` found. Gives the parameters of each `publishDiagnostics` that this calls for.
    pub fn replace(&mut self, uri: &str, found: Diagnostics, documents: &Documents) -> Vec<Value> {
        let mut touched: BTreeSet<String> = self.0.remove(uri).unwrap_or_default().into_keys().collect();
        touched.extend(found.keys().cloned());
        if !found.is_empty() {
            self.0.insert(uri.into(), found);
        }
        // An open document has a check of its own, which knows best.
        touched.retain(|other| documents.get(other).is_none());
        touched.insert(uri.into());
        let parameters = |target: String| {
            let document = documents.get(&target);
            let mut all: Vec<&Diagnostic> = Vec::new();
            for (_, found) in self.0.iter().filter(|&(checked, _)| document.is_none() || *checked == target) {
                let earlier = all.clone();
                all.extend(found.get(&target).into_iter().flatten().filter(|new| !earlier.contains(new)));
            }
            let mut parameters = json!({"uri": target, "diagnostics": all});
            if let Some(version) = document.and_then(|document| document.version) {
                parameters["version"] = version.into();
            }
            parameters
        };
        touched.into_iter().map(parameters).collect()
    }
}
