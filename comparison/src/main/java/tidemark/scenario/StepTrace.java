package tidemark.scenario;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.explain.Analysis;
import tidemark.explain.Arrival;
import tidemark.explain.Study;
import tidemark.format.Csv;
import tidemark.job.Clock;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.model.Fate;
import tidemark.model.Life;
import tidemark.model.Timing;
import tidemark.model.Watermark;
import tidemark.model.WindowModel;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.report.TimeText;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.run.Outcome;
import tidemark.schedule.Step;
import tidemark.verdict.Difference;
import tidemark.verdict.Fact;

/**
 * A scenario step by step, like the lecture's table. The model tells the story, and the verdict under it says whether
 * the engines' windows, counts and watermarks bear it out. A step where something differs is marked.
 */
final class StepTrace {
    private final Scenario scenario;
    private final Outcome outcome;
    private final Messages messages;
    private final Study.Logs study;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final TimeText times = new TimeText(EventText.DAY);

    StepTrace(Scenario scenario, Outcome outcome, Messages messages) throws IOException {
        this.scenario = scenario;
        this.outcome = outcome;
        this.messages = messages;
        study = requireNonNull(outcome.study().logs());
        Analysis.of(outcome.recording(), outcome.settings(), arrivals::add);
    }

    List<String> lines(Path shownFolder) {
        Settings settings = scenario.settings();
        List<String> lines = new ArrayList<>(List.of("== " + scenario.title()));
        if (!scenario.teaches().isEmpty()) {
            lines.add(scenario.teaches());
        }
        lines.add(messages.get(
                "scenario.settings", settings.window(), settings.watermarkDelay(), settings.mode(), settings.clock()));
        for (Timing timing : study.analysis().timings()) {
            lines.add("");
            if (settings.clock() != Clock.SHARED) {
                boolean ran = outcome.results().keySet().stream()
                        .anyMatch(side -> Timing.of(side, settings.clock()) == timing);
                lines.add(messages.get(ran ? "why.on" : "scenario.notRun", timing == Timing.BATCH ? "Spark" : "Flink"));
            }
            lines.addAll(table(timing));
        }
        lines.add("");
        outcome.sparkDroppedRows().ifPresent(dropped -> {
            long late = outcome.accounts(Side.SPARK).lost();
            if (dropped != late) {
                lines.add(messages.get("accounts.metric", dropped, late));
            }
        });
        Headline headline = new Headline(outcome, messages);
        lines.add(headline.word() + "  " + headline.verdict());
        Set<Integer> marked = markedSteps();
        if (!marked.isEmpty()) {
            lines.add(messages.get(
                    "scenario.see",
                    messages.list(marked.stream().map(String::valueOf).toList())));
        }
        lines.addAll(new DifferenceText(outcome, messages).lines(shownFolder));
        lines.add("");
        return lines;
    }

    private List<String> table(Timing timing) {
        WindowModel model = study.analysis().model(timing);
        Results results = model.results();
        Set<Integer> marked = markedSteps();
        boolean byBatch = timing == Timing.BATCH;
        TextTable table =
                new TextTable(messages, "lrllll").header("", "step", "event", "lateIf", "closesIf", "happens");
        Long before = null;
        for (StepRow row : results.steps()) {
            Step step = row.step();
            List<List<String>> rows = new ArrayList<>();
            Queue<Life> closing = model.lives().stream()
                    .filter(life ->
                            life.closing() != null && life.closing().step().equals(step))
                    .collect(Collectors.toCollection(ArrayDeque::new));
            for (Arrival arrival : arrivals) {
                if (arrival.line().step().equals(step)) {
                    Fate fate = arrival.fate(timing);
                    rows.add(List.of(
                            EventText.format(arrival.line().request()),
                            byBatch ? "" : times.watermark(fate.watermark().time()),
                            "",
                            fate(fate)));
                    while (!byBatch
                            && !closing.isEmpty()
                            && arrival.line()
                                    .equals(watermarkOf(closing.element()).movedBy())) {
                        Life life = closing.remove();
                        rows.add(List.of(
                                "", "", times.watermark(watermarkOf(life).time()), closed(life)));
                    }
                }
            }
            if (rows.isEmpty()) {
                rows.add(List.of(messages.get(step.idle() ? "scenario.idle" : "scenario.noEvent"), "", "", ""));
            }
            results.emitted().stream()
                    .filter(each -> Objects.equals(each.batch(), step.batch()))
                    .forEach(each -> happens(rows, messages.get("scenario.emits", describe(each.row()))));
            if (byBatch) {
                closing.forEach(life -> happens(rows, closed(life)));
                rows.set(
                        0,
                        List.of(
                                rows.get(0).get(0),
                                times.watermark(before),
                                times.watermark(row.watermark()),
                                rows.get(0).get(3)));
            }
            for (int at = 0; at < rows.size(); at++) {
                List<String> lead = at > 0
                        ? List.of("", "")
                        : List.of(marked.contains(step.number()) ? "✗" : "", Integer.toString(step.number()));
                table.row(Csv.join(lead, rows.get(at)).toArray());
            }
            before = row.watermark();
        }
        if (scenario.settings().appendsWindows()) {
            results.open().forEach(row -> table.row("", "", "", "", "", messages.get("scenario.open", describe(row))));
        }
        return table.lines();
    }

    private static Watermark watermarkOf(Life closed) {
        return requireNonNull(closed.closing()).watermark();
    }

    /** Fills the last column of a row that has nothing there, or adds a row. */
    private static void happens(List<List<String>> rows, String what) {
        List<String> last = rows.get(rows.size() - 1);
        if (last.get(3).isEmpty()) {
            rows.set(rows.size() - 1, List.of(last.get(0), last.get(1), last.get(2), what));
        } else {
            rows.add(List.of("", "", "", what));
        }
    }

    private String fate(Fate fate) {
        List<String> parts = new ArrayList<>();
        if (!fate.refused().isEmpty()) {
            parts.add(messages.get("scenario.dropped", spans(fate.refused())));
        }
        if (!fate.counted().isEmpty()) {
            parts.add(messages.get("scenario.counted", spans(fate.counted())));
        }
        return String.join("; ", parts);
    }

    private String spans(List<WindowKey> windows) {
        return windows.size() > 3
                ? times.span(windows.get(0)) + " … " + times.span(windows.get(windows.size() - 1))
                : windows.stream().map(times::span).collect(Collectors.joining(", "));
    }

    private String closed(Life life) {
        WindowRow row = life.row();
        if (!scenario.settings().appendsWindows()) {
            return messages.get("scenario.forgets", name(row.key()));
        }
        return messages.get(
                scenario.settings().alertRule().fires(row.errors(), row.requests())
                        ? "scenario.closesAlert"
                        : "scenario.closes",
                describe(row));
    }

    private String describe(WindowRow row) {
        return name(row.key()) + " (" + messages.count(row.requests(), "request")
                + (row.errors() == 0 ? "" : ", " + messages.count(row.errors(), "error")) + ")";
    }

    private String name(WindowKey window) {
        return window.endpoint().equals("/") ? times.span(window) : times.window(window);
    }

    private Set<Integer> markedSteps() {
        Set<Integer> steps = new TreeSet<>();
        arrivals.stream()
                .filter(arrival -> arrival.isDisputed() && !outcome.verdict().agrees())
                .forEach(arrival -> steps.add(arrival.line().step().number()));
        for (Difference difference : outcome.verdict().differences()) {
            if (outcome.results().keySet().stream()
                    .anyMatch(
                            side -> difference.blames(side, scenario.settings().clock()))) {
                steps.addAll(stepsOf(difference.fact()));
            }
        }
        return steps;
    }

    /** Where a fact was settled. If the model knows no such row, that is the end of the run. */
    private List<Integer> stepsOf(Fact fact) {
        WindowModel model = study.analysis().model(Timing.BATCH);
        List<Step> all = outcome.recording().schedule().steps();
        Step last = all.get(all.size() - 1);
        Stream<Step> steps;
        if (fact.subject() == Fact.Subject.READ || fact.subject() == Fact.Subject.WATERMARK) {
            steps = Stream.ofNullable(fact.number()).map(all::get);
        } else if (fact.subject() == Fact.Subject.LATE || fact.equals(ExpectedRows.LATE)) {
            steps = arrivals.stream()
                    .filter(Arrival::isRefused)
                    .map(arrival -> arrival.line().step());
        } else if (scenario.settings().appendsWindows()) {
            steps = model.lives().stream()
                    .filter(life -> life.row().key().equals(fact.window())
                            || ExpectedRows.isAbout(fact, ExpectedRows.row(null, life.row())))
                    .map(life -> life.closing() == null ? last : life.closing().step());
        } else {
            steps = model.results().emitted().stream()
                    .filter(each -> Objects.equals(each.batch(), fact.number())
                            || ExpectedRows.isAbout(fact, ExpectedRows.row(each.batch(), each.row())))
                    .flatMap(each -> all.stream().filter(step -> Objects.equals(step.batch(), each.batch())));
        }
        List<Integer> numbers = steps.map(Step::number).toList();
        return numbers.isEmpty() ? List.of(last.number()) : numbers;
    }
}
