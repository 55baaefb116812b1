//! `vsp lsp`, driven as an editor drives it.

mod assistance;
mod conversation;
mod copies;
mod diagnostics;
mod editor;
mod navigation;
mod outages;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use self::editor::Editor;
use crate::support::{Request, Response, Sap, Server, Vsp, files_below};

const ORDER: &str = "zcl_demo_order.clas.abap";
const PRICING: &str = "zcl_demo_pricing.clas.abap";
const PRICING_INTERFACE: &str = "zif_demo_pricing.intf.abap";
const TAX: &str = "#demo#cl_tax.clas.abap";
const MODULE: &str = "zdemo_orders.fugr.z_demo_order_total.abap";
const REPORT: &str = "zdemo_order_report.prog.abap";
const HELLO: &str = "zdemo_hello.prog.abap";

type Script = Arc<dyn Fn(&Request) -> Option<Response> + Send + Sync>;

/// A working copy of the demo, pulled through a proxy. The folder's name needs escapes in a URI.
struct Pulled {
    sap: Sap,
    proxy: Server,
    vsp: Vsp,
    script: Arc<Mutex<Script>>,
}

impl Pulled {
    const FOLDER: &str = "größe 100% [a]";

    fn new() -> Self {
        let (sap, script) = (Sap::start(), Arc::new(Mutex::new(Arc::new(|_: &Request| None) as Script)));
        let current = script.clone();
        let proxy = sap.proxy(move |request| {
            let script = current.lock().unwrap().clone();
            script(request)
        });
        let vsp = sap.vsp().at(&proxy.url);
        vsp.run(&["pull", "$ZDEMO", Self::FOLDER]).ok();
        Self { sap, proxy, vsp, script }
    }

    fn editor(&self) -> Editor {
        Editor::start(&self.vsp)
    }

    /// From now on, the proxy answers what `script` answers.
    fn answer(&self, script: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) {
        *self.script.lock().unwrap() = Arc::new(script);
    }

    fn file(&self, name: &str) -> PathBuf {
        files_below(&self.vsp.path(Self::FOLDER)).into_iter().find(|path| path.ends_with(name)).expect(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    fn requests_to(&self, path_end: &str) -> Vec<Request> {
        self.proxy.requests().into_iter().filter(|request| request.path().ends_with(path_end)).collect()
    }
}
