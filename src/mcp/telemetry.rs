//! Spans and metrics of tool calls, exported by OTLP when the standard variables ask for it.

use std::time::{Duration, SystemTime};

use opentelemetry::KeyValue;
use opentelemetry::metrics::{Counter, Histogram, MeterProvider};
use opentelemetry::trace::{Span, SpanKind, Tracer, TracerProvider};
use opentelemetry_otlp::{MetricExporter, SpanExporter};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::metrics::SdkMeterProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;

use crate::error::{Code, Error, Result};

const SCOPE: &str = "vsp.mcp";
const BUCKETS_SECONDS: [f64; 12] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0, 300.0];

#[derive(Default)]
pub struct Telemetry {
    traces: Option<SdkTracerProvider>,
    metrics: Option<Metrics>,
}

struct Metrics {
    provider: SdkMeterProvider,
    calls: Counter<u64>,
    duration: Histogram<f64>,
}

impl Telemetry {
    pub fn from_variables() -> Result<Self> {
        let failed = |_| {
            Error::config("the OTEL_EXPORTER_OTLP_* variables do not describe an exporter that vsp has")
                .hint("vsp exports by http/protobuf, uncompressed, to a URL such as http://localhost:4318.")
        };
        let traces = is_wanted("TRACES").then(|| SpanExporter::builder().with_http().build());
        let metrics = is_wanted("METRICS").then(|| MetricExporter::builder().with_http().build());
        Ok(Self {
            traces: traces.transpose().map_err(failed)?.map(|exporter| {
                SdkTracerProvider::builder().with_resource(resource()).with_batch_exporter(exporter).build()
            }),
            metrics: metrics.transpose().map_err(failed)?.map(Metrics::new),
        })
    }

    /// These four tags are all that is ever exported of a call, and each has a small set of values.
    pub fn record(&self, tool: Option<&str>, is_proposal_tool: bool, failure: Option<Code>, took: Duration) {
        let tags = [
            KeyValue::new("tool", tool.unwrap_or("unknown").to_owned()),
            KeyValue::new("projected", is_proposal_tool),
            KeyValue::new("outcome", super::audit::outcome(failure)),
            KeyValue::new("error_code", failure.map_or_else(|| "none".into(), |code| code.to_string())),
        ];
        if let Some(metrics) = &self.metrics {
            metrics.calls.add(1, &tags);
            metrics.duration.record(took.as_secs_f64(), &tags);
        }
        if let Some(traces) = &self.traces {
            let tracer = traces.tracer(SCOPE);
            let span = tracer.span_builder("vsp.mcp.tool_call").with_kind(SpanKind::Server);
            span.with_start_time(SystemTime::now() - took).with_attributes(tags).start(&tracer).end();
        }
    }

    /// Sends what is left. It blocks.
    pub fn shut_down(&self) {
        let traces = self.traces.iter().map(SdkTracerProvider::shutdown);
        let metrics = self.metrics.iter().map(|metrics| metrics.provider.shutdown());
        if traces.chain(metrics).filter(Result::is_err).count() > 0 {
            super::warn("the last telemetry could not be exported");
        }
    }
}

impl Metrics {
    fn new(exporter: MetricExporter) -> Self {
        let provider = SdkMeterProvider::builder().with_resource(resource()).with_periodic_exporter(exporter).build();
        let meter = provider.meter(SCOPE);
        let duration = meter.f64_histogram("vsp.mcp.tool_call_duration").with_unit("s");
        Self {
            calls: meter.u64_counter("vsp.mcp.tool_calls").build(),
            duration: duration.with_boundaries(BUCKETS_SECONDS.into()).build(),
            provider,
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_ascii_lowercase()).filter(|value| !value.is_empty())
}

fn is_wanted(signal: &str) -> bool {
    let endpoints = [format!("OTEL_EXPORTER_OTLP_{signal}_ENDPOINT"), "OTEL_EXPORTER_OTLP_ENDPOINT".into()];
    let is_asked = match variable(&format!("OTEL_{signal}_EXPORTER")) {
        Some(exporters) => exporters.split(',').any(|exporter| exporter.trim() == "otlp"),
        None => endpoints.iter().any(|name| variable(name).is_some()),
    };
    is_asked && variable("OTEL_SDK_DISABLED").as_deref() != Some("true")
}

fn resource() -> Resource {
    match variable("OTEL_SERVICE_NAME") {
        Some(_) => Resource::builder().build(),
        None => Resource::builder().with_service_name("vsp").build(),
    }
}
