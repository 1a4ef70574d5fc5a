//! The pages of a site: which are copies of others, and which lie near each other.

use std::iter::repeat;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::state::{Action, Key, WidgetKey, page_key, route};

#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    parts: FxHashMap<WidgetKey, Vec<Part>>,
    /// The pages of the records that tests have made.
    made: FxHashSet<WidgetKey>,
    /// Those of them that other records have too.
    copies: FxHashSet<WidgetKey>,
    /// How many routes begin with each run of parts.
    below: FxHashMap<Key, usize>,
}

#[derive(Clone, Debug)]
struct Part {
    name: String,
    /// It names a record that a test has made.
    is_made: bool,
}

impl Routes {
    pub fn add(&mut self, address: &str) {
        let route = route(address);
        let page = page_key(&route);
        if self.has(page) {
            return;
        }
        let path = address.split(['?', '#']).next().unwrap_or_default();
        let is_made = path.split('/').map(|part| part.starts_with(Action::TypeText.text())).chain(repeat(false));
        let parts = route.split('/').zip(is_made).map(|(name, is_made)| Part { name: name.to_owned(), is_made });
        let parts = Vec::from_iter(parts);
        self.copies.extend(self.made.iter().filter(|made| is_a_copy(&self.parts[made], &parts)));
        if parts.iter().any(|part| part.is_made) {
            self.made.insert(page);
            self.copies.extend(self.parts.values().any(|known| is_a_copy(&parts, known)).then_some(page));
        }
        beginnings(&parts).for_each(|beginning| *self.below.entry(beginning).or_default() += 1);
        self.parts.insert(page, parts);
    }

    pub fn has(&self, page: WidgetKey) -> bool {
        self.parts.contains_key(&page)
    }

    pub fn is_made(&self, page: WidgetKey) -> bool {
        self.made.contains(&page)
    }

    pub fn is_a_copy(&self, page: WidgetKey) -> bool {
        self.copies.contains(&page)
    }

    /// Names the branch of the site that has a page, if the routes of `known` are cut into at least so many.
    pub fn section(&self, page: WidgetKey, known: &Self, sections: usize) -> Option<Key> {
        let largest = Some(known.parts.len() / sections).filter(|largest| *largest > 0)?;
        let is_small = |beginning: &Key| known.below.get(beginning).is_none_or(|routes| *routes <= largest);
        Some(beginnings(self.parts.get(&page)?).find(is_small).unwrap_or(page.0))
    }
}

fn beginnings(parts: &[Part]) -> impl Iterator<Item = Key> {
    parts.iter().scan(Key::default(), |beginning, part| {
        *beginning = beginning.with(&part.name);
        Some(*beginning)
    })
}

fn is_a_copy(copy: &[Part], original: &[Part]) -> bool {
    let agrees = |(own, their): (&Part, &Part)| !their.is_made && (own.is_made || own.name == their.name);
    copy.len() == original.len() && copy.iter().zip(original).all(agrees)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn routes(addresses: &[&str]) -> Routes {
        let mut routes = Routes::default();
        addresses.iter().for_each(|address| routes.add(address));
        routes
    }

    fn page(address: &str) -> WidgetKey {
        page_key(&route(address))
    }

    #[test]
    fn a_page_of_a_made_record_is_a_copy_whichever_is_seen_first() {
        for order in [["/ada/wiki", "/sample7/wiki"], ["/sample7/wiki", "/ada/wiki"]] {
            let routes = routes(&[order[0], order[1], "/sample7/teams"]);
            let copies = ["/ada/wiki", "/sample7/wiki", "/sample7/teams"].map(|it| routes.is_a_copy(page(it)));
            assert_eq!(copies, [false, true, false]);
        }
    }

    #[test]
    fn a_page_that_is_found_later_falls_into_the_section_of_its_neighbours() {
        let addresses = ["/shop/orders", "/shop/stock", "/shop/stock/new", "/help", "/shop/orders/new"];
        let (known, all) = (routes(&addresses[..4]), routes(&addresses));
        let [orders, stock, new_stock, help, new_order] = addresses.map(|it| all.section(page(it), &known, 2).unwrap());
        assert!(orders == new_order && stock == new_stock);
        assert!(orders != stock && stock != help);
        assert_eq!(all.section(page("/help"), &known, 5), None);
    }
}
