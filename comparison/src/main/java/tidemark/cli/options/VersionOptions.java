package tidemark.cli.options;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.installation.Preparation;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.report.Console;

/** The versions of the engines. */
public final class VersionOptions {
    @Option(
            names = "--spark-version",
            paramLabel = "VERSION",
            description = "From 3.5 to 4.3, such as 3.5.3 or 3.5.3-scala2.13. It is fetched once.")
    @Nullable
    String spark;

    @Option(
            names = "--flink-version",
            paramLabel = "VERSION",
            description = "From 1.20 to 2.3, such as 1.20.3. It is fetched once.")
    @Nullable
    String flink;

    /** Those that were given. */
    public Map<Side.Engine, String> byEngine() {
        Map<Side.Engine, String> given = new EnumMap<>(Side.Engine.class);
        given.computeIfAbsent(Side.Engine.SPARK, none -> spark);
        given.computeIfAbsent(Side.Engine.FLINK, none -> flink);
        return given;
    }

    public static Preparation notesOn(Console console) {
        return (stage, engine, megabytes) ->
                console.note(console.messages().get("note." + Names.of(stage), engine, megabytes));
    }
}
