//! The page as it is written. `scripts/try_report.py` tries it in a browser.

use serde_json::{Value, json};

use super::*;

fn page_and_data(project: &Project) -> (String, Value) {
    let page = project.run(&["check", "--format", "html"]).stdout;
    let (_, rest) = page.split_once("<script type=\"application/json\" id=\"data\">").unwrap();
    let data = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (page, data)
}

#[test]
fn the_page_holds_each_requirement_with_its_verdicts_code_links_and_coverage() {
    let project = drifted_pump();
    project.write("docs/system.rst", ".. req:: Safe\n   :id: REQ_SAFE\n   :links: CREQ_false, REQ_NOWHERE_NEAR\n");
    project.write("src/uncited.py", "def idle(): pass\n");
    let (page, data) = page_and_data(&project);
    assert!(page.contains("<strong>Failed.</strong> Found 2 errors."));
    assert_eq!(data["axes"].as_array().unwrap().len(), 9);

    let drifted = &data["needs"][1];
    assert_eq!(drifted["text"]["lines"][4], json!(["   The stop_pump function shall raise ``", "PumpStalled", "``."]));
    assert_eq!([&drifted["facets"]["grounding"], &drifted["facets"]["worst"]], ["contradicted", "error"]);
    let claim = &drifted["claims"][1];
    assert_eq!([&claim["verdict"], &claim["kind"], &claim["text"]], ["contradicted", "error", "PumpStalled"]);
    assert_eq!(drifted["axes"][0]["state"], "error");
    let code = &data["excerpts"][drifted["axes"][0]["code"][0][0].as_u64().unwrap() as usize];
    assert_eq!(code["file"], "src/pump.py");

    let links = json!([
        {"option": "links", "id": "CREQ_false", "need": 1, "dead": false},
        {"option": "links", "id": "REQ_NOWHERE_NEAR", "need": null, "dead": true},
    ]);
    assert_eq!(data["needs"][2]["links"], links);
    assert_eq!([&data["findings"][0]["need"], &data["findings"][1]["need"]], [1, 2]);
    let sources = json!([
        {"path": "src/pump.py", "readable": true, "confirmed": [], "contradicted": ["stop_pump"], "unconfirmed": []},
        {"path": "src/uncited.py", "readable": true, "confirmed": [], "contradicted": [], "unconfirmed": []},
    ]);
    assert_eq!(data["sources"], sources);
}

#[test]
fn a_function_is_confirmed_by_any_of_the_evidence_in_it() {
    let code = "def start():\n    raise Stalled()\n\ndef stop():\n    raise Stalled()\n\ndef idle():\n    pass\n";
    let need = ".. req:: Stall\n   :id: REQ_STALL\n   :source_doc: a.py\n\n   The pump shall raise ``Stalled``.\n";
    let (_, data) = page_and_data(&Project::new(&[("index.rst", need), ("a.py", code)]));
    assert_eq!(data["sources"][0]["confirmed"], json!(["start", "stop"]));
    assert_eq!(data["sources"][0]["unconfirmed"], json!(["idle"]));
}

#[test]
fn users_text_cannot_become_markup() {
    let attack = "</script><!--<img src=x onerror=alert(1)>";
    let project = pump(&requirement("CREQ_x", attack).replace("Stop the pump", attack));
    add_rule(&project, "echo", "error", "Echo", "Echo", None);
    project.write("house/echo.yaml", project.read("house/echo.yaml").replace("No echo.", &format!("'\">{attack}'")));
    project.write("docs/echo.rst", "Echo\n");
    let (page, data) = page_and_data(&project);
    assert_eq!(data["needs"][0]["title"], attack);
    assert!(page.contains("<span class=\"quiet\">&quot;&gt;&lt;"));
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn the_page_loads_nothing() {
    let (page, _) = page_and_data(&drifted_pump());
    assert!(page.contains("default-src 'none'"));
    assert!(!page.contains("://"));
}
