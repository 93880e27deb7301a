package tidemark.report;

import java.util.List;
import tidemark.explain.Trace;
import tidemark.format.Csv;
import tidemark.intake.Batching;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.recording.Schedule;
import tidemark.result.Alert;
import tidemark.result.WindowKey;
import tidemark.run.Outcome;
import tidemark.verdict.Fact;

/** The verdict and the alerts, a sentence each. The terminal and the page both open on them. */
public record Headline(Outcome outcome, Messages messages) {
    public String verdict() {
        List<String> titles =
                outcome.results().keySet().stream().map(Side::title).toList();
        if (outcome.verdict().agrees()) {
            String parties = messages.list(Csv.join(titles, List.of(messages.get("party.model"))));
            return outcome.settings().job() == Job.TRIPS
                    ? messages.get(
                            "verdict.agree.trips",
                            parties,
                            messages.count(outcome.recording().schedule().batches(), "batch"))
                    : messages.get(
                            "verdict.agree.logs",
                            parties,
                            messages.count(outcome.shown().windows().size(), "window"),
                            messages.count(outcome.shown().alerts().size(), "alert"));
        }
        List<String> strays = outcome.results().keySet().stream()
                .filter(side -> !outcome.faults(side).isEmpty())
                .map(Side::title)
                .toList();
        if (!outcome.verdict().about(Fact.Subject.ROWS).isEmpty()) {
            return messages.get("verdict.empty");
        }
        if (!strays.isEmpty()) {
            return messages.get(
                    strays.size() == 1 ? "verdict.strays.one" : "verdict.strays.other", messages.list(strays));
        }
        if (!outcome.traces().isEmpty()) {
            return messages.get(
                    "verdict.clocks",
                    messages.count(Trace.differingWindows(outcome.traces()), "window"),
                    Trace.unexplainedWindows(outcome.traces()));
        }
        return messages.get("verdict.unexpected");
    }

    public String word() {
        return messages.get("verdict." + outcome.verdict().status());
    }

    /** Which endpoints raised an alert, and from when to when. */
    public String alerts() {
        String threshold = messages.percent(outcome.settings().alertRule().threshold());
        List<Alert> alerts = outcome.shown().alerts();
        if (alerts.isEmpty()) {
            return messages.get(outcome.settings().appendsWindows() ? "alerts.noneClosed" : "alerts.none", threshold);
        }
        List<String> endpoints = alerts.stream()
                .map(alert -> TextTable.clip(alert.key().endpoint()))
                .distinct()
                .toList();
        WindowKey span = new WindowKey(
                alerts.get(0).key().start(),
                alerts.stream().mapToLong(alert -> alert.key().end()).max().orElseThrow(),
                "");
        return messages.get(
                "alerts.some",
                messages.count(alerts.size(), "alert"),
                threshold,
                endpoints.size() <= 3 ? messages.list(endpoints) : messages.count(endpoints.size(), "endpoint"),
                TimeText.of(outcome.shown().windows()).span(span));
    }

    /** The input and the settings. */
    public String setting() {
        Settings settings = outcome.settings();
        Schedule schedule = outcome.recording().schedule();
        String batches = messages.count(schedule.batches(), "batch");
        Batching batching = outcome.manifest().batching();
        if (batching instanceof Batching.ByFiles each) {
            batches = messages.get("input.upTo", batches, messages.count(each.files(), "file"));
        } else if (batching instanceof Batching.ByLines each) {
            batches = messages.get("input.cut", batches, messages.count(each.lines(), "line"));
        }
        if (settings.job() == Job.TRIPS) {
            return messages.get("input.trips", messages.count(schedule.records(), "trip"), batches);
        }
        return messages.get(
                "input.logs",
                messages.count(schedule.records(), "line"),
                batches,
                settings.window(),
                settings.watermarkDelay(),
                settings.mode(),
                settings.clock());
    }
}
