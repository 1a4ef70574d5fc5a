//! The DevTools events and answers that the driver reads, with only the fields that it needs.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params")]
pub(super) enum Event {
    #[serde(rename = "Browser.downloadWillBegin")]
    DownloadBegins(Download),
    #[serde(rename = "Browser.downloadProgress")]
    DownloadProgress(Download),
    #[serde(rename = "Debugger.paused")]
    Paused(Pause),
    #[serde(rename = "Debugger.scriptParsed")]
    ScriptParsed(Script),
    #[serde(rename = "Fetch.authRequired")]
    AuthRequired(PausedRequest),
    #[serde(rename = "Fetch.requestPaused")]
    RequestPaused(PausedRequest),
    #[serde(rename = "Inspector.targetCrashed")]
    Crashed {},
    #[serde(rename = "Network.loadingFailed")]
    LoadingFailed(Load),
    #[serde(rename = "Network.loadingFinished")]
    LoadingFinished(Load),
    #[serde(rename = "Network.requestWillBeSent")]
    RequestSent(Load),
    #[serde(rename = "Network.responseReceived")]
    ResponseReceived(Load),
    #[serde(rename = "Network.webSocketCreated")]
    SocketCreated(Socket),
    #[serde(rename = "Network.webSocketFrameError")]
    SocketFailed(Socket),
    #[serde(rename = "Network.webSocketFrameSent")]
    SocketMessageSent(Socket),
    #[serde(rename = "Page.fileChooserOpened")]
    FileChooserOpened(NodeReference),
    #[serde(rename = "Page.frameAttached")]
    FrameAttached(FrameChange),
    #[serde(rename = "Page.frameDetached")]
    FrameDetached(FrameChange),
    #[serde(rename = "Page.frameNavigated")]
    FrameNavigated { frame: Frame },
    #[serde(rename = "Page.frameRequestedNavigation")]
    NavigationRequested(FrameChange),
    #[serde(rename = "Page.frameStartedLoading")]
    LoadingStarted(FrameChange),
    #[serde(rename = "Page.frameStartedNavigating")]
    NavigationStarted(FrameChange),
    #[serde(rename = "Page.frameStoppedLoading")]
    LoadingStopped(FrameChange),
    #[serde(rename = "Page.javascriptDialogClosed")]
    DialogClosed {},
    #[serde(rename = "Page.javascriptDialogOpening")]
    DialogOpening(Dialog),
    #[serde(rename = "Page.navigatedWithinDocument")]
    MovedWithinDocument(FrameChange),
    #[serde(rename = "Page.windowOpen")]
    WindowOpen {},
    #[serde(rename = "Runtime.bindingCalled")]
    BindingCalled { name: String, payload: String },
    #[serde(rename = "Runtime.consoleAPICalled")]
    Logged(ConsoleCall),
    #[serde(rename = "Runtime.exceptionRevoked")]
    ExceptionRevoked(ExceptionDetails),
    #[serde(rename = "Runtime.exceptionThrown")]
    ExceptionThrown(Evaluation),
    #[serde(rename = "Runtime.executionContextCreated")]
    ContextCreated { context: Context },
    #[serde(rename = "Runtime.executionContextDestroyed")]
    ContextDestroyed(LostContext),
    #[serde(rename = "Runtime.executionContextsCleared")]
    ContextsCleared {},
    #[serde(rename = "Target.attachedToTarget")]
    Attached(Session),
    #[serde(rename = "Target.detachedFromTarget")]
    Detached(Session),
}

/// Electron may bring any version of the protocol, so every field may be absent.
macro_rules! messages {
    ($($name:ident { $($(#[$note:meta])* $field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Debug, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }
    )*};
}

messages! {
    Session { session_id: String, target_info: Target }
    Target { target_id: String, r#type: String, url: String, browser_context_id: Option<String> }
    Download { guid: String, suggested_filename: String, state: String }
    Dialog { r#type: String, message: String, default_prompt: String }

    Frame { id: String, parent_id: Option<String>, url: String }
    FrameChange { frame_id: String, parent_frame_id: String, url: String, disposition: String, navigation_type: String }
    Navigation { error_text: Option<String> }
    Screenshot {
        #[serde(alias = "screenshotData")]
        data: String,
    }
    Document { nodes: Vec<NodeReference> }
    NodeReference { backend_node_id: u64, shadow_root_type: String, shadow_roots: Vec<NodeReference> }
    ResolvedNode { object: RemoteObject }

    Context { unique_id: String, aux_data: ContextOwner }
    ContextOwner { is_default: bool, frame_id: String }
    LostContext { execution_context_unique_id: Option<String> }
    Evaluation { result: RemoteObject, exception_details: Option<ExceptionDetails> }
    ExceptionDetails { exception_id: u64, text: String, exception: RemoteObject }
    RemoteObject { object_id: String, subtype: String, class_name: String, description: Option<String>, value: Value }
    ConsoleCall { r#type: String, args: Vec<RemoteObject> }
    Script { script_id: String, url: String }
    Pause { call_frames: Vec<CallFrame> }
    CallFrame { function_name: String, location: Location }
    Location { script_id: String, line_number: i64 }

    PausedRequest { request_id: String, frame_id: String, resource_type: String, request: Request }
    Request {
        url: String,
        url_fragment: String,
        method: String,
        headers: BTreeMap<String, String>,
        post_data_entries: Vec<BodyPart>,
    }
    BodyPart { bytes: String }
    Load {
        request_id: String,
        /// Empty for a worker's.
        loader_id: String,
        r#type: String,
        request: Request,
        response: Response,
        canceled: bool,
        error_text: String,
    }
    Response { status: i64, mime_type: String }
    Socket { request_id: String, url: String, response: SocketMessage }
    SocketMessage { payload_data: String }
}
