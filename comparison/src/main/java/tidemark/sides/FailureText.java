package tidemark.sides;

import java.nio.file.Path;
import tidemark.errors.Causes;
import tidemark.installation.EngineVersion;
import tidemark.job.Side;

/** What is said of a side that has failed or stalled. */
public final class FailureText {
    private static final String BEFORE_LOG = " Its log is ";

    private FailureText() {}

    static String of(String event, String cause, String help, Path log) {
        return event + ": " + cause.replaceFirst("\\.$", "") + (cause.endsWith("?") ? "" : ".") + help + BEFORE_LOG
                + log;
    }

    /** For a run whose folder is not kept. */
    public static String withoutLog(Throwable failure) {
        return Causes.describe(failure).replaceFirst(BEFORE_LOG + ".*", "");
    }

    static boolean lacksEngineClass(String cause) {
        return cause.matches(
                "(?s).*(NoSuchMethodError|NoClassDefFoundError|ClassNotFoundException|IncompatibleClassChangeError|: package).*\\b(scala|org.apache.(spark|flink))[./].*");
    }

    static String versionHelp(EngineVersion version) {
        return " help: it ran on " + version
                + ". If it is for another version or another Scala, name that one, as with "
                + (version.engine() == Side.Engine.SPARK
                        ? "--spark-version 3.5.3 or 3.5.3-scala2.13."
                        : "--flink-version 1.20.3.");
    }
}
