package tidemark.report;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Schedule;
import tidemark.result.Alert;
import tidemark.result.BoroughRow;
import tidemark.result.Results;
import tidemark.result.WindowKey;
import tidemark.run.Outcome;

/** The sides next to each other, after each step of a live run. */
public final class LiveScreen {
    private final Console console;
    private final Messages messages;
    private final Set<WindowKey> announced = new HashSet<>();

    public LiveScreen(Console console) {
        this.console = console;
        messages = console.messages();
    }

    public void show(Outcome outcome, int filesWaiting) {
        List<Schedule.Entry> entries = outcome.recording().schedule().entries();
        Schedule.Entry last = entries.get(entries.size() - 1);
        TimeText times = TimeText.of(outcome.shown().windows());
        String step = last.step().batch() == null
                ? messages.get("live.idle")
                : messages.get("live.batch", last.step().batch(), String.join(", ", last.files()));
        console.result(messages.get("live.title", step, filesWaiting, new Headline(outcome, messages).word()));

        TextTable table =
                new TextTable(messages, "l" + "r".repeat(outcome.results().size()));
        BiConsumer<String, Function<Side, Object>> row = (label, value) -> table.row(Stream.concat(
                        Stream.of(label), outcome.results().keySet().stream().map(value))
                .toArray());
        Function<Side, Results> results =
                side -> requireNonNull(outcome.results().get(side));
        row.accept("", Side::title);
        row.accept(messages.get("column.read"), side -> outcome.accounts(side).read());
        if (outcome.settings().job() == Job.LOGS) {
            row.accept(
                    messages.get("column.watermark"),
                    side -> times.watermark(results.apply(side).watermark()));
            row.accept(
                    messages.get("column.late"), side -> outcome.accounts(side).lost());
            row.accept(
                    messages.get("column.closedOpen"),
                    side -> outcome.accounts(side).closedWindows() + " / "
                            + outcome.accounts(side).openWindows());
            for (WindowKey alert : newAlerts(outcome)) {
                row.accept(
                        messages.get("live.alert", times.window(alert)),
                        side -> results.apply(side).alerts().stream()
                                .filter(each -> each.key().equals(alert))
                                .map(each -> messages.percent(each.errorRate().doubleValue()))
                                .findFirst()
                                .orElse("–"));
            }
        } else {
            for (BoroughRow borough : outcome.shown().lastTable()) {
                row.accept(
                        TextTable.clip(borough.borough()),
                        side -> results.apply(side).lastTable().stream()
                                .filter(each -> each.borough().equals(borough.borough()))
                                .map(each -> messages.text(each.trips()) + " · " + messages.text(each.revenue()))
                                .findFirst()
                                .orElse("–"));
            }
        }
        console.result(table.lines());
        console.result("");
    }

    private List<WindowKey> newAlerts(Outcome outcome) {
        return outcome.results().values().stream()
                .flatMap(results -> results.alerts().stream())
                .map(Alert::key)
                .filter(announced::add)
                .sorted()
                .toList();
    }
}
