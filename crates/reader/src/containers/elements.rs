//! Named elements as the lists and records that JSON would have. XML, YAML and TOML write those.
//!
//! Elements of one name that follow one another are a list. A name that comes again after others
//! starts the next of a list of records.

use super::json;
use super::node::Node;
use super::tree::Tree;
use crate::error::Place;
use crate::span::Text;

/// Names that say no more than that an element is an item of a list.
const ITEMS: [&str; 12] =
    ["item", "row", "r", "tr", "cell", "c", "td", "value", "array", "dict", "string", "integer"];
/// Elements that may have their real name for their one attribute.
const FIELDS: [&str; 5] = ["field", "column", "property", "param", "entry"];
/// Longer text is a record's own, and the numbers beside it may matter.
const LONGEST_ROW: usize = 80;
/// How far back a name is looked for.
const MOST_MEMBERS: usize = 64;

impl Tree {
    /// The names of the elements that are open, outermost first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.open.iter().filter(|node| !node.is_implied).map(Node::name)
    }

    /// Starts an element, which has its attributes for members. The outermost are a record's too.
    pub fn start(&mut self, element: Node) {
        let element = self.renamed(element);
        let (key, place) = (element.key.clone(), element.place);
        let list = |key, first| Node { key, children: vec![first], ..implied(false, place) };
        if self.open.is_empty() {
            self.open.push(implied(true, place));
        } else if self.open.last().is_some_and(|list| !list.is_object && list.key != key) {
            self.close();
        }
        let (depth, parent) = (self.open.len(), self.open.last_mut().expect("one is open"));
        parent.children.extend(take_text(&mut parent.text));
        let count = parent.children.len();
        match parent.children.iter().rev().take(MOST_MEMBERS).position(|it| it.key == key) {
            None => {}
            Some(0) => {
                let first = Node { key: None, ..parent.children.remove(count - 1) };
                self.open.push(list(key, first));
            }
            Some(_) if parent.is_implied && depth > 1 => {
                self.close();
                self.open.push(implied(true, place));
            }
            Some(back) => {
                let children = parent.children.split_off(count - back - 1);
                let first = Node { place: children[0].place, children, ..implied(true, place) };
                self.open.extend([list(Some(ITEMS[0].into()), first), implied(true, place)]);
            }
        }
        self.open.push(Node { is_object: true, ..element });
    }

    /// Rows may be numbered in their names. A field may have its name in an attribute, or in a `key`
    /// before it, as in a property list.
    fn renamed(&mut self, mut element: Node) -> Node {
        let bare = element.name().trim_end_matches(char::is_numeric);
        let item = ITEMS.into_iter().find(|&it| it == bare).map(String::from);
        let truth = ["true", "false"].into_iter().find(|&it| it == bare);
        let is_key = |it: &mut Node| it.name() == "key" && (item.is_some() || truth.is_some());
        let key = self.open.last_mut().and_then(|it| it.children.pop_if(is_key));
        let is_field = FIELDS.contains(&bare) && element.children.len() == 1;
        let is_name = |it: &mut Node| is_field && ["name", "key"].contains(&it.name());
        let key = key.or_else(|| element.children.pop_if(is_name));
        element.text = truth.map(|it| Text::new(it, element.place));
        element.key = key.and_then(|it| Some(it.span()?.text())).or(item).or(element.key);
        element
    }

    /// Gives the innermost element more text.
    pub fn write(&mut self, text: &str, place: Place) {
        if let Some(node) = self.open.last_mut() {
            node.text.get_or_insert_with(|| Text::new("", place)).push_lines(text);
        }
    }

    /// Ends elements until so many are open.
    pub fn end_to(&mut self, depth: usize) {
        while self.names().count() > depth {
            self.close();
        }
    }

    /// Ends them all, and returns the record that they make.
    pub fn finish(&mut self) -> Option<Node> {
        let root = (0..self.open.len()).find_map(|_| self.close());
        *self = Self::default();
        root
    }

    fn close(&mut self) -> Option<Node> {
        let mut node = self.open.pop()?;
        let text = take_text(&mut node.text);
        // A row or a cell may have its number for an attribute.
        let is_row = ITEMS.contains(&node.name())
            && node.name() != "item"
            && text.as_ref().is_none_or(|it| it.weight() <= LONGEST_ROW);
        let is_number = |it: &Node| is_row && it.is_string && it.number().is_some();
        let items =
            node.children.iter().rposition(|it| ITEMS.contains(&it.name()) && !is_number(it));
        let is_bare = (0..).zip(&node.children).all(|(at, it)| Some(at) == items || is_number(it));
        let content = match (text, items) {
            (Some(text), None) if is_bare => text,
            (None, Some(at)) if is_bare && !node.is_implied => as_list(node.children.remove(at)),
            (None, _) if node.children.is_empty() => Node::field(None, Text::new("", node.place)),
            (text, _) => {
                node.children.extend(text);
                return self.add(node);
            }
        };
        self.add(Node { key: node.key, ..content })
    }
}

fn implied(is_object: bool, place: Place) -> Node {
    Node { is_object, is_implied: true, ..Node::parent(place) }
}

/// A list may have one item.
fn as_list(items: Node) -> Node {
    let place = items.place;
    let children =
        if items.is_implied { items.children } else { vec![Node { key: None, ..items }] };
    Node { children, ..Node::parent(place) }
}

/// Some text as a value, unless it is blank. It may be a number, or a list or a record in brackets.
fn take_text(text: &mut Option<Text>) -> Option<Node> {
    let text = text.take()?;
    let bare = Some(text.span().unquoted()).filter(|it| !it.is_empty())?;
    let is_string = bare.len() > 3 || !bare.is_number();
    json::parse(bare).or_else(|| Some(Node { is_string, ..Node::scalar(bare.into()) }))
}
