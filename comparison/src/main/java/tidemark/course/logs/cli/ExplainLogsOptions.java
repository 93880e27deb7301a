package tidemark.course.logs.cli;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The logs job's option of {@code explain}, as the value of a row's column. */
public final class ExplainLogsOptions implements Supplier<Map<String, String>> {
    @Option(names = "--endpoint", paramLabel = "PATH", description = "For logs, with --window: this endpoint's only.")
    @Nullable
    String endpoint;

    @Override
    public Map<String, String> get() {
        return endpoint == null ? Map.of() : Map.of("endpoint", endpoint);
    }
}
