use super::*;
use crate::corpus::Workspace;
use crate::rule::{Compilation, Examples, RuleOptions};

/// Needs with right, misspelt and missing names, errors and links, in more functions than are ever scanned.
fn project() -> Workspace {
    let code = (0..40).map(|n| format!("def valve_{n}(mode):\n    if mode == 'm{n}':\n        raise Stuck{n}Error\n"));
    let needs = (0..60).map(|n| {
        let (name, link) = if n % 7 == 0 { ("vavle", "REQ_VAVLE") } else { ("valve", "REQ_VALVE") };
        format!(
            ".. req:: Valve\n   :id: REQ_VALVE_{n}\n   :source_doc: a.py\n   :links: {link}_{}\n\n   \
             The ``{name}_{n}()`` function shall raise ``Stuck{}Error`` when ``mode == 'm{}'``.\n\n",
            n + 3,
            n - n % 3,
            n - n % 2
        )
    });
    Workspace::in_memory([("a.py".to_owned(), code.collect()), ("index.rst".to_owned(), needs.collect())]).unwrap()
}

#[test]
fn an_index_and_a_scan_give_the_same_findings() {
    let corpus = Corpus::load(project()).unwrap();
    let every_rule = RuleOptions { select: Some(vec!["ALL".to_owned()]), ..RuleOptions::default() };
    let rules = RuleSet::load(&corpus.workspace, &every_rule).unwrap();
    let findings = |lookup| {
        let results = run(&corpus, &rules, RunOptions { lookup, ..RunOptions::default() });
        Vec::from_iter(results.diagnostics.iter().map(|diagnostic| format!("{diagnostic:?}")))
    };
    let scanned = findings(LookupMode::Scan);
    assert!(scanned.len() > 60 && scanned.iter().any(|it| it.contains("Did you mean")), "{scanned:#?}");
    assert_eq!(findings(LookupMode::Index), scanned);
    assert_eq!(findings(LookupMode::Cheapest), scanned);
}

#[test]
fn batches_give_the_results_of_one_go() {
    let corpus = Corpus::load(project()).unwrap();
    let rules = RuleSet::load(&corpus.workspace, &RuleOptions::default()).unwrap();
    let results = |batch_size| {
        let results = run(&corpus, &rules, RunOptions { batch_size, ..RunOptions::default() });
        (
            format!("{:?}", results.diagnostics),
            Vec::from_iter(results.groundings.iter().map(|it| (it.need, it.verdict))),
        )
    };
    assert_eq!(results(None).1.len(), 60);
    assert_eq!(results(Some(8)), results(None));
}

#[test]
fn only_rules_with_subjects_are_compiled_on_demand_and_the_results_are_the_same() {
    let corpus = Corpus::load(project()).unwrap();
    let every_rule = RuleOptions { select: Some(vec!["ALL".to_owned()]), ..RuleOptions::default() };
    let run_with = |compilation| {
        let rules = RuleSet::load_with(&corpus.workspace, &every_rule, Examples::Omit, compilation).unwrap();
        let results = run(&corpus, &rules, RunOptions { evidence: Evidence::Code, ..RunOptions::default() });
        (format!("{results:?}"), rules.rules.iter().filter(|rule| rule.program().is_some()).count())
    };
    let ((at_once, all), (on_demand, needed)) = (run_with(Compilation::AtOnce), run_with(Compilation::OnDemand));
    assert_eq!(on_demand, at_once);
    assert!(needed < all * 2 / 3, "{needed} of {all}");
}

#[test]
fn a_need_outside_the_scope_is_not_grounded() {
    let need = |id| format!(".. req:: Valve\n   :id: {id}\n   :source_doc: a.py\n\n   It shall raise ``Stuck``.\n");
    let files = [("a.py", "def valve(): pass\n".to_owned()), ("a.rst", need("REQ_A")), ("b.rst", need("REQ_B"))];
    let corpus =
        Corpus::load(Workspace::in_memory(files.map(|(path, text)| (path.to_owned(), text))).unwrap()).unwrap();
    let rules = RuleSet::load(&corpus.workspace, &RuleOptions::default()).unwrap();
    let results = run(&corpus, &rules, RunOptions { scope: Some(&|path| path == "b.rst"), ..RunOptions::default() });
    assert_eq!(Vec::from_iter(results.groundings.iter().map(|it| &it.need_in(&corpus).id)), ["REQ_B"]);
    assert_eq!(
        FxHashSet::from_iter(results.diagnostics.iter().map(|it| it.place.path())),
        FxHashSet::from_iter(["b.rst"])
    );
}
