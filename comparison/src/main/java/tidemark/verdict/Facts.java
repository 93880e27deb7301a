package tidemark.verdict;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.format.Times;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.result.BoroughRow;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.result.WindowRow;
import tidemark.verdict.Fact.Subject;

/** One party's results as facts, each with its rows. */
final class Facts {
    private final Map<Fact, List<String>> rows = new HashMap<>();

    private Facts() {}

    static Map<Fact, List<String>> of(Settings settings, Results results, long lost) {
        Facts facts = new Facts();
        results.closed()
                .forEach(row -> facts.add(new Fact(Subject.WINDOW, null, row.key(), null), counts(row) + " closed"));
        results.open()
                .forEach(row -> facts.add(new Fact(Subject.WINDOW, null, row.key(), null), counts(row) + " open"));
        results.emitted()
                .forEach(each -> facts.add(
                        new Fact(Subject.EMITTED, each.batch(), each.row().key(), null), counts(each.row())));
        results.alerts()
                .forEach(alert ->
                        facts.add(new Fact(Subject.ALERT, null, alert.key(), null), "error_rate=" + alert.errorRate()));
        results.boroughs()
                .forEach(each -> facts.add(
                        new Fact(Subject.BOROUGH, each.batch(), null, each.row().borough()), totals(each.row())));
        results.batchQuery()
                .forEach(row -> facts.add(new Fact(Subject.BATCH_QUERY, null, null, row.borough()), totals(row)));
        facts.add(Fact.of(settings.job() == Job.LOGS ? Subject.LATE : Subject.UNMATCHED), Long.toString(lost));
        // Flink's stock source takes the steps in any order, so only their sum can be compared.
        if (settings.clock() == Clock.TEXTBOOK) {
            facts.add(Fact.of(Subject.READ), Long.toString(results.read()));
        } else {
            results.steps().forEach(step -> facts.addStep(step, settings.clock()));
        }
        return facts.rows;
    }

    private void addStep(StepRow row, Clock clock) {
        add(new Fact(Subject.READ, row.step().number(), null, null), Long.toString(row.read()));
        if (clock == Clock.SHARED && row.watermark() != null) {
            add(new Fact(Subject.WATERMARK, row.step().number(), null, null), Times.iso(row.watermark()));
        }
    }

    private void add(Fact fact, String row) {
        rows.computeIfAbsent(fact, first -> new ArrayList<>()).add(row);
    }

    static String counts(WindowRow row) {
        return "requests=" + row.requests() + " errors=" + row.errors()
                + (row.p95() == null ? "" : " p95_ms=" + row.p95());
    }

    private static String totals(BoroughRow row) {
        return "trips=" + row.trips() + " revenue=" + row.revenue();
    }
}
