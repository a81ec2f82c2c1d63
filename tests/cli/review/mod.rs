//! `review`, the `review` rules and `impact`.

mod code;
mod fingerprints;
mod impact;
mod records;
mod wording;

use crate::support::Project;

const PUMP: &str = "\
from limits import MAX_RATE


def start(rate, dry):
    if dry:
        raise ValueError('the pump is dry')
    return clamp(rate)


def clamp(rate):
    return min(rate, MAX_RATE)


def label(name):
    return name.title()
";

const NEEDS: &str = "\
.. req:: Safe start
   :id: REQ_START
   :status: valid
   :source_doc: pump.py::start

   The pump shall refuse to start while it is dry, and never run above 80 litres a minute.

.. req:: Label
   :id: REQ_LABEL
   :source_doc: pump.py::label

   Each pump shall have a readable name.

.. spec:: Sensor
   :id: SPEC_SENSOR
   :links: REQ_START

   A float tells whether the pump is dry.
";

const TEST: &str = "# @verifies REQ_START\ndef test_dry():\n    assert refuses(dry=True)\n";

fn pump() -> Project {
    Project::new(&[("index.rst", NEEDS), ("pump.py", PUMP), ("limits.py", "MAX_RATE = 80\n"), ("test_pump.py", TEST)])
}

impl Project {
    fn reviewed(self) -> Self {
        let run = self.run(&["review", "--all"]);
        assert_eq!(run.status, 0, "{run:?}");
        self
    }

    fn in_git(self) -> Self {
        self.git(&["init -q -b main", "add -A", "commit -q -m first"]);
        self
    }

    fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.write(path, text.replace(old, new));
    }

    /// Each finding of these rules as `ID rule: message`.
    fn said_by(&self, rules: &str, args: &[&str]) -> Vec<String> {
        let report = self.run(&[&["check", "--format", "json", "--select", rules], args].concat()).json();
        let line = |it: &serde_json::Value| {
            let [id, rule, message] = ["need_id", "rule", "message"].map(|key| it[key].as_str().unwrap_or("-"));
            format!("{id} {rule}: {message}")
        };
        report["diagnostics"].as_array().unwrap().iter().map(line).collect()
    }

    /// The `review` findings, each as `ID rule`.
    fn outdated(&self) -> Vec<String> {
        self.said_by("review", &[]).iter().map(|line| line.split(':').next().unwrap().to_owned()).collect()
    }

    fn record_paths(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.root().join(".creqlint/reviews")).into_iter().flatten();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names.iter().map(|name| format!(".creqlint/reviews/{name}")).collect()
    }

    fn record_path(&self, id: &str) -> String {
        let has_id = |path: &String| self.read(path).contains(&format!("\"id\": \"{id}\""));
        self.record_paths().into_iter().find(has_id).unwrap()
    }
}
