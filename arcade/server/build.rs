//! Has the server built again when a file is added to the page. `rust-embed` sees only changes.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
