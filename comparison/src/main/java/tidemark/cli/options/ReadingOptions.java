package tidemark.cli.options;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.intake.files.Reading;

/** How users' files are read, where they do not tell by themselves. */
public final class ReadingOptions {
    @Option(
            names = "--pattern",
            paramLabel = "REGEX",
            description = "For another format of text: a regular expression whose named groups are the job's fields.")
    @Nullable
    String pattern;

    @Option(
            names = "--fields",
            split = ",",
            paramLabel = "NAME=FIELD",
            description = "The names that the job's fields have in your JSON, CSV or Parquet, such as time=when.")
    @Nullable
    Map<String, String> fields;

    @Option(names = "--time-format", paramLabel = "FORMAT", description = "Such as 'dd/MM/yyyy HH:mm:ss,SSS'.")
    @Nullable
    String timeFormat;

    @Option(names = "--only", paramLabel = "REGEX", description = "Read only the lines that hold this.")
    @Nullable
    String only;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. By default UTF-8.")
    @Nullable
    String encoding;

    public Reading reading() {
        return new Reading(pattern, fields, timeFormat, only, encoding);
    }
}
