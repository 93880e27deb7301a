package tidemark.course.logs.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.OutputOptions;
import tidemark.course.logs.report.RunExplanation;
import tidemark.errors.Refusal;
import tidemark.recording.Origin;
import tidemark.report.Console;
import tidemark.run.job.Jobs;

@Command(name = "explain", description = "Tell what became of a line or a window in a finished logs run, and why.")
public final class ExplainCommand implements Callable<Integer> {
    private final Jobs jobs;

    @Parameters(
            paramLabel = "DIR",
            description = "The run folder.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path folder = Path.of("");

    @Option(
            names = "--window",
            paramLabel = "TIME",
            description = "The windows that start at this time, such as 08:22, or else hold it.")
    @Nullable
    String window;

    @Option(names = "--endpoint", paramLabel = "PATH", description = "With --window: this endpoint's only.")
    @Nullable
    String endpoint;

    @Option(names = "--line", paramLabel = "FILE:N", description = "A line of the input, such as app-00003.log:17.")
    @Nullable
    String line;

    @Mixin
    OutputOptions output;

    public ExplainCommand(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Integer call() throws IOException {
        if (endpoint != null && window == null) {
            throw new Refusal("--endpoint needs --window.");
        }
        Console console = output.console();
        RunExplanation explanation = new RunExplanation(folder, jobs, console.messages());
        if (line != null) {
            console.result(explanation.line(origin(line)));
        }
        if (window != null) {
            console.result(explanation.windowsAt(window, endpoint));
        }
        if (line == null && window == null) {
            console.result(explanation.overview());
        }
        return 0;
    }

    private static Origin origin(String text) {
        Matcher parts = Pattern.compile("(.+):(\\d{1,18})").matcher(text);
        if (!parts.matches()) {
            throw new Refusal("--line takes FILE:N, such as app-00003.log:17, not '" + text + "'.");
        }
        return new Origin(parts.group(1).replace('\\', '/'), Long.parseLong(parts.group(2)));
    }
}
