//! Notices go to standard error at once, and those about the input are kept for any JSON that is printed later.

use std::cell::RefCell;

thread_local! {
    static KEPT: RefCell<Vec<String>> = RefCell::default();
}

pub fn print(notice: &str) {
    eprintln!("notice: {notice}");
}

pub fn keep(notice: String) {
    print(&notice);
    KEPT.with_borrow_mut(|kept| kept.push(notice));
}

pub fn so_far() -> Vec<String> {
    KEPT.with_borrow(Vec::clone)
}
