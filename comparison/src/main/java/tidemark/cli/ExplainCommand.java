package tidemark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.errors.Refusal;
import tidemark.recording.Origin;
import tidemark.report.Console;
import tidemark.report.Explanation;
import tidemark.run.StoredRunExplanation;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Jobs;
import tidemark.storedrun.FinishedRun;
import tidemark.verdict.Status;

@Command(name = "explain", description = "Tell what became of a record or a row in a finished run, and why.")
public final class ExplainCommand implements Callable<Integer> {
    private final Jobs jobs;
    private final Supplier<Map<String, String>> ofTp;

    @Parameters(
            paramLabel = "DIR",
            description = "The run folder.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path folder = Path.of("");

    @Option(names = "--line", paramLabel = "FILE:N", description = "A record of the input, such as orders.jsonl:17.")
    @Nullable
    String line;

    @Option(
            names = "--window",
            paramLabel = "TIME",
            description = "The rows of the windows that start at this time, such as 08:22, or else hold it.")
    @Nullable
    String window;

    @Option(
            names = "--row",
            paramLabel = "COLUMN=VALUE",
            description = "The rows that have this value. It may be given several times.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Map<String, String> row = new LinkedHashMap<>();

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    private ExplainCommand(Jobs jobs, Supplier<Map<String, String>> ofTp) {
        this.jobs = jobs;
        this.ofTp = ofTp;
    }

    /** With a TP's own options, which stand for a {@code --row}. */
    public static CommandLine with(Jobs jobs, Supplier<Map<String, String>> ofTp) {
        return new CommandLine(new ExplainCommand(jobs, ofTp)).addMixin("tp", ofTp);
    }

    @Override
    public Integer call() throws IOException {
        output.refuse(
                List.of("--spark-master", "--flink-cluster"), "does not apply to explain, which runs on this machine.");
        Origin origin = line == null ? null : origin(line);
        row.putAll(ofTp.get());
        FinishedRun run = FinishedRun.open(folder);
        ComparedJob job = jobs.ofRun(run.manifest()).with(run.manifest().settings());
        Console console = output.console();
        return engines.run(console, run.manifest().versions(), sides -> {
            Explanation ofModel = job.exercise()
                    .explanation(run, job.job(), console.messages())
                    .orElse(null);
            Explanation explanation = ofModel != null ? ofModel : new StoredRunExplanation(run, job, sides, console);
            if (origin != null) {
                console.result(explanation.line(origin));
            }
            if (window != null || !row.isEmpty()) {
                console.result(explanation.rows(window, row));
            } else if (origin == null) {
                console.result(explanation.overview());
            }
            return Status.AGREE;
        });
    }

    private static Origin origin(String text) {
        Matcher parts = Pattern.compile("(.+):(\\d{1,18})").matcher(text);
        if (!parts.matches()) {
            throw new Refusal("--line takes FILE:N, such as app-00003.log:17, not '" + text + "'.");
        }
        return new Origin(parts.group(1).replace('\\', '/'), Long.parseLong(parts.group(2)));
    }
}
