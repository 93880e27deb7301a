package tidemark.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import tidemark.explain.Trace;
import tidemark.format.Times;
import tidemark.job.Clock;
import tidemark.job.Durations;
import tidemark.job.Job;
import tidemark.job.Names;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.recording.Json;
import tidemark.recording.Schedule;
import tidemark.result.WindowKey;
import tidemark.run.Manifest;
import tidemark.run.Outcome;
import tidemark.sides.SideReport;
import tidemark.verdict.Accounts;
import tidemark.verdict.Difference;
import tidemark.verdict.Fact;
import tidemark.verdict.Status;

/** {@code summary.json}, for programs. */
final class Summary {
    private Summary() {}

    static ObjectNode of(Outcome outcome) {
        Settings settings = outcome.settings();
        Schedule schedule = outcome.recording().schedule();
        ObjectNode root = start(settings.job(), outcome.verdict().status());
        ObjectNode given = root.putObject("settings");
        if (settings.job() == Job.LOGS) {
            given.put("window", settings.window().toString())
                    .put("watermark", Durations.format(settings.watermarkDelay()))
                    .put("mode", settings.mode().toString())
                    .put("clock", settings.clock().toString())
                    .put("threshold", settings.alertRule().threshold().toString())
                    .put("minRequests", settings.alertRule().minRequests());
        }
        outcome.manifest().putBatching(given);
        root.putObject("input")
                .put("records", schedule.records())
                .put("rejected", schedule.rejected())
                .put("batches", schedule.batches());
        ObjectNode sides = root.putObject("sides");
        outcome.results().keySet().forEach(side -> side(sides.putObject(side.toString()), outcome, side));
        ArrayNode alerts = root.putArray("alerts");
        outcome.shown()
                .alerts()
                .forEach(alert -> window(alerts.addObject(), alert.key()).put("error_rate", alert.errorRate()));
        ArrayNode differences = root.putArray("differences");
        outcome.verdict().differences().forEach(difference -> difference(differences.addObject(), difference));
        if (settings.clock() == Clock.NATIVE) {
            root.putObject("explained")
                    .put("differingWindows", Trace.differingWindows(outcome.traces()))
                    .put("unexplainedWindows", Trace.unexplainedWindows(outcome.traces()));
        }
        return root;
    }

    static ObjectNode ofFailure(Job job, String cause) {
        return start(job, Status.UNKNOWN).put("cause", cause);
    }

    private static ObjectNode start(Job job, Status status) {
        return Json.MAPPER
                .createObjectNode()
                .put("format", Manifest.FORMAT)
                .put("job", job.toString())
                .put("verdict", status.toString());
    }

    private static void side(ObjectNode side, Outcome outcome, Side which) {
        SideReport report = outcome.report(which);
        Accounts accounts = outcome.accounts(which);
        side.put("version", report.version())
                .put("seconds", report.took().toMillis() / 1000.0)
                .put("read", accounts.read());
        if (outcome.settings().job() == Job.TRIPS) {
            side.put("unmatched", accounts.lost());
        } else {
            side.put("late", accounts.lost())
                    .put("closedWindows", accounts.closedWindows())
                    .put("openWindows", accounts.openWindows())
                    .put("inClosedWindows", accounts.inClosedWindows())
                    .put("inOpenWindows", accounts.inOpenWindows());
            if (which == Side.SPARK) {
                outcome.sparkDroppedRows().ifPresent(dropped -> side.put("numRowsDroppedByWatermark", dropped));
            }
        }
        side.put("firstStep", report.firstStep());
    }

    private static void difference(ObjectNode object, Difference difference) {
        Fact fact = difference.fact();
        object.put("subject", Names.of(fact.subject()));
        if (fact.number() != null) {
            object.put(
                    fact.subject() == Fact.Subject.EMITTED || fact.subject() == Fact.Subject.BOROUGH ? "batch" : "step",
                    fact.number());
        }
        if (fact.window() != null) {
            window(object, fact.window());
        }
        if (fact.name() != null) {
            object.put("name", fact.name());
        }
        ObjectNode values = object.putObject("values");
        difference.values().forEach((party, rows) -> rows.forEach(values.putArray(party.name())::add));
    }

    private static ObjectNode window(ObjectNode object, WindowKey window) {
        return object.put("window_start", Times.iso(window.start()))
                .put("window_end", Times.iso(window.end()))
                .put("endpoint", window.endpoint());
    }
}
