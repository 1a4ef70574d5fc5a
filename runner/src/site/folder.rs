//! A folder of files, served as a static host would.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::bytes::Regex;
use url::Url;

use super::{Request, Response};

const INDEX: &str = "index.html";
const BYTES_TO_DECLARE_IN: usize = 1024;
static DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i-u)<meta[^>]+charset\s*=|\A@charset ""#).expect("it is a pattern"));

#[derive(Debug)]
pub(crate) struct Folder {
    /// Absent if the root page is all that may be served.
    root: Option<PathBuf>,
    root_page: PathBuf,
    /// The path of the root in URLs. It ends with a slash.
    base: String,
    start_path: String,
}

impl Folder {
    /// The paths must have their links resolved. The root is served at the folder of `start`.
    pub fn new(root: Option<PathBuf>, root_page: PathBuf, start: &Url) -> Self {
        let base = start.path().trim_end_matches(|letter| letter != '/').to_owned();
        Self { root, root_page, base, start_path: start.path().to_owned() }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn root_page(&self) -> &Path {
        &self.root_page
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    /// The root page, and the folder that is served with it.
    pub fn files(&self) -> Vec<&Path> {
        [&self.root_page].into_iter().chain(&self.root).map(PathBuf::as_path).collect()
    }

    pub(super) fn answer(&self, request: &Request<'_>) -> Option<Response> {
        if !request.only_reads() {
            return None;
        }
        let path = request.url.path();
        if self.base.strip_suffix('/') == Some(path) {
            return Some(redirect_to_folder(request.url));
        }
        let name: Vec<u8> = percent_decode_str(path.strip_prefix(&self.base)?).collect();
        let name = Path::new(OsStr::from_bytes(&name));
        if name.as_os_str().is_empty() {
            return serve(&self.root_page, request);
        }
        if let Some(file) = self.file(name) {
            return serve(&file, request);
        }
        if let Some(index) = self.index_of(name) {
            return if path.ends_with('/') { serve(&index, request) } else { Some(redirect_to_folder(request.url)) };
        }
        if let Some(page) = self.file(&name.with_added_extension("html")) {
            return serve(&page, request);
        }
        let is_route = request.is_page && (name.extension().is_none() || path.ends_with('/')) && is_public(name);
        let is_root_page = is_route || name == Path::new(INDEX) || path == self.start_path;
        is_root_page.then(|| serve(&self.root_page, request))?
    }

    fn file(&self, name: &Path) -> Option<PathBuf> {
        self.resolve(name).filter(|path| path.is_file())
    }

    fn index_of(&self, folder: &Path) -> Option<PathBuf> {
        self.file(&folder.join(find_index(&self.resolve(folder)?)?.file_name()?))
    }

    /// Where a name lies in the folder, unless it is hidden or its links lead to something that is.
    fn resolve(&self, name: &Path) -> Option<PathBuf> {
        let root = self.root.as_ref().filter(|_| is_public(name))?;
        let path = root.join(name);
        is_public(path.canonicalize().ok()?.strip_prefix(root).ok()?).then_some(path)
    }
}

/// A folder's `index.html`, in any letter case.
pub(crate) fn find_index(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let indexes = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(INDEX)).map(|entry| entry.path());
    // Lower case sorts last.
    indexes.filter(|index| index.is_file()).max()
}

fn is_public(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(part) if !part.as_bytes().starts_with(b".")))
}

fn serve(file: &Path, request: &Request<'_>) -> Option<Response> {
    let mut body = fs::read(file).ok()?;
    let kind = mime_guess::from_path(file).first_or_octet_stream();
    // A file that declares its encoding is taken at its word, as a browser would with most hosts.
    let declares = DECLARATION.is_match(&body[..body.len().min(BYTES_TO_DECLARE_IN)]);
    let is_utf8 = kind.type_() == mime_guess::mime::TEXT && !declares && str::from_utf8(&body).is_ok();
    let kind = if is_utf8 { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    if request.is("HEAD") {
        body.clear();
    }
    let response = Response::new(200, body).with("content-type", &kind).with("cache-control", "no-store");
    Some(Response { file: Some(file.to_owned()), ..response })
}

fn redirect_to_folder(url: &Url) -> Response {
    let mut folder = url.clone();
    folder.set_path(&format!("{}/", url.path()));
    Response::new(302, "").with("location", folder.as_str())
}
