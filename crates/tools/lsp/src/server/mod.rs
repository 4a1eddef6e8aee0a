//! The server's loop: taking the client's messages, and keeping the worker busy with what is still worth doing.

mod documents;
mod protocol;
mod published;
mod wire;
mod worker;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use gen_lsp_types::{Diagnostic, DiagnosticSeverity};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use self::documents::Documents;
use self::protocol::{Refusal, take};
use self::published::Published;
use self::wire::Malformed;
use self::worker::Worker;
use crate::job::{Diagnostics, Job, Language, Outcome, Question};

/// A job that is no longer wanted may take this long in all. Waiting that out is cheaper than a new worker.
const UNWANTED_LIMIT: Duration = Duration::from_millis(250);
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub enum Event {
    /// `None` when it has gone.
    Client(Option<Result<Message, Malformed>>),
    /// From the worker with this number; `None` when it has died.
    Worker(u64, Option<Outcome>),
}

struct Task {
    uri: String,
    /// With none, the document is checked.
    request: Option<(RequestId, Question)>,
    /// Whether a worker has died over it already.
    is_retry: bool,
}

struct Running {
    /// `None` once it is no longer wanted.
    task: Option<Task>,
    since: Instant,
}

#[derive(PartialEq)]
enum Stage {
    New,
    Serving,
    /// With the request, until those before it have been answered.
    ShuttingDown(Option<RequestId>),
}

struct Server {
    stage: Stage,
    has_client_left: bool,
    root: Option<String>,
    can_watch: bool,
    have_files_changed: bool,
    documents: Documents,
    published: Published,
    queue: VecDeque<Task>,
    running: Option<Running>,
    /// Found at the start, since a new build may replace the file.
    program: PathBuf,
    worker: Option<Worker>,
    worker_count: u64,
    events: Sender<Event>,
}

pub fn run() -> io::Result<ExitCode> {
    let (events, inbox) = mpsc::channel();
    let mut server = Server::new(events.clone())?;
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = wire::read(&mut input) {
            let _ = events.send(Event::Client(Some(message)));
        }
        let _ = events.send(Event::Client(None));
    })?;
    loop {
        server.start_next()?;
        if server.queue.is_empty() && server.running.as_ref().is_none_or(|running| running.task.is_none()) {
            if let Stage::ShuttingDown(request) = &mut server.stage
                && let Some(id) = request.take()
            {
                respond(id, Ok(Value::Null))?;
            }
            if server.has_client_left {
                return Ok(ExitCode::from(u8::from(server.stage != Stage::ShuttingDown(None))));
            }
        }
        // All that has arrived is taken first, so that a burst of edits makes one job.
        let first = inbox.recv_timeout(server.time_left()).ok();
        for event in first.into_iter().chain(inbox.try_iter()) {
            server.handle(event)?;
        }
        if server.time_left().is_zero() {
            server.worker = None;
            server.finish(Outcome::Failure(format!("mlirs gave up after {} seconds", TIME_LIMIT.as_secs())))?;
        }
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn respond(id: RequestId, result: Result<Value, Refusal>) -> io::Result<()> {
    send(match result {
        Ok(value) => Response { id, response_result: Ok(value) },
        Err((code, message)) => Response::new_err(id, code as i32, message),
    })
}

impl Server {
    fn new(events: Sender<Event>) -> io::Result<Self> {
        Ok(Self {
            stage: Stage::New,
            has_client_left: false,
            root: None,
            can_watch: false,
            have_files_changed: false,
            documents: Documents::default(),
            published: Published::default(),
            queue: VecDeque::new(),
            running: None,
            program: std::env::current_exe()?,
            worker: None,
            worker_count: 0,
            events,
        })
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Client(None) => self.leave(),
            Event::Client(Some(Ok(Message::Request(request)))) => self.request(request),
            Event::Client(Some(Ok(Message::Notification(notification)))) => self.notification(notification),
            Event::Client(Some(Ok(Message::Response(_)))) => Ok(()),
            Event::Client(Some(Err(Malformed { id, code, reason }))) => {
                // The library's responses cannot have a null id.
                let body = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": reason}});
                let body = body.to_string();
                write!(io::stdout(), "Content-Length: {}\r\n\r\n{body}", body.len())?;
                io::stdout().flush()
            }
            Event::Worker(number, _) if self.worker.as_ref().is_none_or(|worker| worker.number != number) => Ok(()),
            Event::Worker(_, Some(outcome)) => self.finish(outcome),
            Event::Worker(_, None) => {
                self.worker = None;
                // Something else may have ended it.
                let task = self.running.as_mut().and_then(|running| running.task.take_if(|task| !task.is_retry));
                if let Some(task) = task {
                    self.queue.push_front(Task { is_retry: true, ..task });
                }
                self.finish(Outcome::Failure("mlirs crashed on this text; the server's log may say why".into()))
            }
        }
    }

    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let result = match (&self.stage, method.as_str()) {
            (Stage::New, "initialize") => Ok(self.initialize(params)),
            (Stage::New, _) => Err((ErrorCode::ServerNotInitialized, "'initialize' must come first".into())),
            (Stage::ShuttingDown(_), _) | (_, "initialize") => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for '{method}'")))
            }
            (_, "shutdown") => {
                self.stage = Stage::ShuttingDown(Some(id));
                return self.drop_tasks(ErrorCode::RequestCanceled, |task| task.request.is_none());
            }
            _ => match protocol::question(&method, params) {
                Ok((uri, question)) if self.documents.get(&uri).is_some() => {
                    self.queue.push_back(Task { uri, request: Some((id, question)), is_retry: false });
                    return Ok(());
                }
                other => other.map(|_| Value::Null),
            },
        };
        respond(id, result)
    }

    fn initialize(&mut self, mut parameters: Value) -> Value {
        self.stage = Stage::Serving;
        self.root =
            take(&mut parameters, "/workspaceFolders/0/uri").or_else(|_| take(&mut parameters, "/rootUri")).ok();
        self.can_watch =
            take(&mut parameters, "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration").unwrap_or(false);
        protocol::initialize_result()
    }

    /// One that is malformed or unknown has nobody to answer to, and is ignored.
    fn notification(&mut self, Notification { method, mut params }: Notification) -> io::Result<()> {
        let uri: String = take(&mut params, "/textDocument/uri").unwrap_or_default();
        let version = take(&mut params, "/textDocument/version").ok();
        match method.as_str() {
            "exit" => self.leave(),
            _ if self.stage != Stage::Serving => Ok(()),
            "initialized" => {
                if self.can_watch {
                    send(Request::new(0.into(), "client/registerCapability".into(), protocol::watch_registration()))?;
                }
                self.check_all()
            }
            "$/cancelRequest" => {
                let Ok(id) = take::<RequestId>(&mut params, "/id") else { return Ok(()) };
                self.drop_tasks(ErrorCode::RequestCanceled, |task| task.request.as_ref().is_some_and(|it| it.0 == id))
            }
            "textDocument/didOpen" => {
                let Ok(text) = take(&mut params, "/textDocument/text") else { return Ok(()) };
                let language_id: String = take(&mut params, "/textDocument/languageId").unwrap_or_default();
                let language = Language::of(&uri, &language_id);
                self.documents.open(&uri, language, version, text);
                self.note_change(&uri, language)
            }
            "textDocument/didChange" => {
                let Ok(changes) = take(&mut params, "/contentChanges") else { return Ok(()) };
                let Some(language) = self.documents.change(&uri, version, changes) else { return Ok(()) };
                self.note_change(&uri, language)
            }
            "textDocument/didClose" => {
                let Some(document) = self.documents.close(&uri) else { return Ok(()) };
                self.publish(&uri, Diagnostics::new())?;
                self.note_change(&uri, document.language)
            }
            "textDocument/didSave" if Language::of(&uri, "") == Language::Mlir => Ok(()),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.have_files_changed = true;
                self.check_all()
            }
            _ => Ok(()),
        }
    }

    fn leave(&mut self) -> io::Result<()> {
        self.has_client_left = true;
        let awaits_answers = matches!(self.stage, Stage::ShuttingDown(_));
        self.drop_tasks(ErrorCode::RequestCanceled, |_| !awaits_answers)
    }

    fn note_change(&mut self, uri: &str, language: Language) -> io::Result<()> {
        self.drop_tasks(ErrorCode::ContentModified, |task| task.uri == uri)?;
        if language.defines_dialects() {
            self.check_all()?;
            self.queue.retain(|task| task.uri != uri);
        }
        if self.documents.get(uri).is_some() || Some(uri) == self.root_config().as_deref() {
            self.queue.push_front(Task { uri: uri.into(), request: None, is_retry: false });
        }
        Ok(())
    }

    /// The workspace's own `mlirs.toml`, which is checked whether it is open or not.
    fn root_config(&self) -> Option<String> {
        let path = crate::uri::to_path(self.root.as_ref()?)?.join(mlirs_driver::config::FILE_NAME);
        let open = self.documents.iter().find(|(uri, _)| crate::uri::to_path(uri).as_ref() == Some(&path));
        let uri = open.map_or_else(|| crate::uri::from_path(&path), |(uri, _)| uri.clone());
        (path.is_file() || self.published.has_found(&uri)).then_some(uri)
    }

    fn check_all(&mut self) -> io::Result<()> {
        self.drop_tasks(ErrorCode::ContentModified, |task| task.request.is_none())?;
        let config = self.root_config().filter(|uri| self.documents.get(uri).is_none());
        let uris = self.documents.iter().map(|(uri, _)| uri.clone()).chain(config);
        self.queue.extend(uris.map(|uri| Task { uri, request: None, is_retry: false }));
        Ok(())
    }

    /// Drops tasks, the running one too. Those that are requests are answered with `code`.
    fn drop_tasks(&mut self, code: ErrorCode, is_unwanted: impl Fn(&Task) -> bool) -> io::Result<()> {
        let running = self.running.as_mut().and_then(|running| running.task.take_if(|task| is_unwanted(task)));
        let (unwanted, wanted): (VecDeque<_>, _) = self.queue.drain(..).partition(&is_unwanted);
        self.queue = wanted;
        let mut requests = running.into_iter().chain(unwanted).filter_map(|task| task.request);
        requests.try_for_each(|(id, _)| respond(id, Err((code, "the request is out of date".into()))))
    }

    fn time_left(&self) -> Duration {
        let Some(Running { task, since }) = &self.running else { return TIME_LIMIT };
        if task.is_some() { TIME_LIMIT } else { UNWANTED_LIMIT }.saturating_sub(since.elapsed())
    }

    fn start_next(&mut self) -> io::Result<()> {
        while self.running.is_none()
            && let Some(task) = self.queue.pop_front()
        {
            let job = Job {
                documents: Vec::new(),
                have_files_changed: std::mem::take(&mut self.have_files_changed),
                root: self.root.clone(),
                uri: task.uri.clone(),
                question: task.request.as_ref().map(|(_, question)| question.clone()),
            };
            self.running = Some(Running { task: Some(task), since: Instant::now() });
            match self.worker.take().map_or_else(|| self.new_worker(), Ok) {
                Ok(worker) => self.worker.insert(worker).send(job, &self.documents),
                Err(error) => self.finish(Outcome::Failure(format!("mlirs cannot start its worker: {error}")))?,
            }
        }
        Ok(())
    }

    fn new_worker(&mut self) -> io::Result<Worker> {
        self.worker_count += 1;
        Worker::start(&self.program, self.worker_count, self.events.clone())
    }

    /// Ends the running task.
    fn finish(&mut self, outcome: Outcome) -> io::Result<()> {
        if let Some(Task { uri, request, .. }) = self.running.take().and_then(|running| running.task) {
            match (request, outcome) {
                (Some((id, _)), Outcome::Answer(answer)) => respond(id, Ok(answer))?,
                (Some((id, _)), Outcome::Failure(reason)) => respond(id, Err((ErrorCode::RequestFailed, reason)))?,
                (None, Outcome::Failure(reason)) => {
                    let severity = Some(DiagnosticSeverity::Error);
                    let error = Diagnostic { severity, message: reason.into(), ..Diagnostic::default() };
                    self.publish(&uri, [(uri.clone(), vec![error])].into())?;
                }
                (_, Outcome::Checked(found)) => self.publish(&uri, found)?,
                (None, Outcome::Answer(_)) => {}
            }
        }
        if self.worker.as_ref().is_some_and(|worker| worker.is_worn(&self.documents)) {
            self.worker = self.new_worker().ok();
        }
        Ok(())
    }

    fn publish(&mut self, uri: &str, found: Diagnostics) -> io::Result<()> {
        let mut all = self.published.replace(uri, found, &self.documents).into_iter();
        all.try_for_each(|params| send(Notification { method: "textDocument/publishDiagnostics".into(), params }))
    }
}
