// Rules and grammars are embedded, so a new or changed file there has to trigger a rebuild.
fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=grammar");
}
