package tidemark.course.logs.check;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.course.logs.model.LogsSettings;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Format;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.notation.Percent;
import tidemark.report.Console;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Status;

/** A participant's own TP 10, which Tidemark has run. So its batches are known, and the answer is right or wrong. */
public record ProgramCheck(
        LogsSettings settings, Path input, Format format, boolean idleBetweenBatches, Percent mostRejected) {
    /** Of several outputs, such as the alerts and a console beside the windows, it judges the one with the most windows. */
    public Status judge(List<Outcome> outputs, Console console) throws IOException {
        List<Outcome> appending = outputs.stream()
                .filter(output -> output.job().mode() == Mode.APPEND)
                .toList();
        if (appending.isEmpty()) {
            console.result(console.messages()
                    .get("check.notAppend", outputs.get(0).job().mode()));
            return Status.DIFFER;
        }
        List<Check.Result> results = new ArrayList<>();
        Refusal unread = null;
        for (Outcome output : appending) {
            try {
                results.add(check(output));
            } catch (Refusal noWindows) {
                unread = noWindows;
            }
        }
        if (results.isEmpty()) {
            throw requireNonNull(unread);
        }
        Check.Result best = Collections.max(
                results,
                Comparator.comparing((Check.Result each) -> each.finding().status() == Status.AGREE)
                        .thenComparing(
                                each -> each.finding().submission().rows().size()));
        console.result(new FindingText(best.finding(), best.input(), settings, false, console.messages()).lines());
        return best.finding().status();
    }

    private Check.Result check(Outcome output) throws IOException {
        Side side = output.sides().get(0);
        Path written = output.recording().layout().of(side).work().resolve("written.csv");
        output.history(side).current().write(written);
        // Spark knows one clock only.
        LogsSettings own = side.engine() == Side.Engine.SPARK ? new LogsSettings(withSharedClock()) : settings;
        return new Check(
                        own,
                        written,
                        input,
                        format,
                        output.manifest().batching(),
                        idleBetweenBatches,
                        mostRejected,
                        true,
                        null)
                .run();
    }

    private Map<String, String> withSharedClock() {
        Map<String, String> all = new HashMap<>(settings.asOptions());
        all.put("clock", Clock.SHARED.toString());
        return all;
    }
}
