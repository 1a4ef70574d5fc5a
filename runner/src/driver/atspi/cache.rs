//! GTK's cache, which saves most of the calls.

use std::collections::HashMap;

use rustbus::{Signature, Unmarshal};

use super::accessible::{Facts, Kind};
use super::bus::{Bus, Call, Hung, Object, Reference};
use super::session::{Client, Flavour};

/// One entry of `Cache.GetItems`.
#[derive(Unmarshal, Signature)]
struct Item<'a> {
    object: Reference,
    _application: Reference,
    parent: Reference,
    position: i32,
    children: i32,
    interfaces: Vec<&'a str>,
    name: String,
    role: u32,
    description: String,
    states: Vec<u32>,
}

/// What GTK says of all its widgets in one reply.
#[derive(Default)]
pub struct Cache {
    /// With the number of children.
    pub facts: HashMap<Object, (Facts, i32)>,
    children: HashMap<Object, Vec<(i32, Object)>>,
}

impl Cache {
    pub fn read(bus: &Bus, clients: &[Client]) -> Result<Self, Hung> {
        let with_cache = clients.iter().filter(|client| client.flavour != Flavour::Qt);
        let calls = with_cache
            .map(|client| Call::new(&client.root.0, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems"));
        let mut cache = Self::default();
        for item in bus.ask_all(calls)?.iter().flat_map(|reply| reply.read::<Vec<Item<'_>>>().unwrap_or_default()) {
            let Some(object) = Object::of(&item.object) else { continue };
            let mut facts =
                Facts { kind: Kind::of(item.role), name: item.name, description: item.description, ..Facts::default() };
            facts.set_states(&item.states);
            facts.set_interfaces(&item.interfaces);
            if let Some(parent) = Object::of(&item.parent) {
                cache.children.entry(parent).or_default().push((item.position, object.clone()));
            }
            cache.facts.insert(object, (facts, item.children));
        }
        cache.children.values_mut().for_each(|children| children.sort_by_key(|(position, _)| *position));
        Ok(cache)
    }

    /// Gives none unless it has them all, each in its place.
    pub fn children_of(&self, object: &Object) -> Option<Vec<Object>> {
        let (count, known) = (self.facts.get(object)?.1, self.children.get(object).map_or(&[][..], Vec::as_slice));
        let known = if count == 0 { &[] } else { known };
        let is_whole = count >= 0 && known.iter().map(|(position, _)| *position).eq(0..count);
        is_whole.then(|| known.iter().map(|(_, child)| child.clone()).collect())
    }
}
