package tidemark.usercode;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.job.Source;

/** A failure, and the line of a side's file that it is blamed on. */
public final class Mistake extends Refusal {
    /** As Calcite and Spark write a place in a statement. A place in a view's own text is none in the file. */
    private static final Pattern PLACE =
            Pattern.compile("(?:From|[Aa]t|;) line (\\d{1,6})\\b|(?:SQL |SQLSTATE: \\w+ |\\S)\\(line (\\d{1,6}),");

    /** As a Python traceback and Spark's context of an error write a place in a file. */
    private static final String IN_FILE = "([^\\s\"]*\\b%s)(?:\", line |:)(\\d{1,6})\\b";

    /** Null for the side's own. */
    private final @Nullable String file;

    private final int line;

    public Mistake(int line, String what) {
        this(null, line, what);
    }

    public Mistake(@Nullable String file, int line, String what) {
        super(what);
        this.file = file;
        this.line = line;
    }

    private Mistake(@Nullable String file, int line, Throwable failure) {
        super(sentence(failure), failure);
        this.file = file;
        this.line = line;
    }

    /** What a query is told that has a watermark of its own. */
    public static Mistake ownWatermark(Source source) {
        return new Mistake(
                source.lineOf("withWatermark|assignTimestampsAndWatermarks|(?i)\\bWATERMARK\\s+\\S+\\s+DELAY")
                        .orElse(1),
                "it sets a watermark of its own. Leave that to job.yaml: each input comes with its watermark");
    }

    static Mistake in(Statement statement, Throwable failure) {
        long end = statement.line() + statement.text().lines().count();
        int line = Causes.chain(failure)
                .flatMap(cause ->
                        PLACE.matcher(String.valueOf(cause.getMessage())).results())
                .mapToInt(place -> Integer.parseInt(Objects.requireNonNullElse(place.group(1), place.group(2))))
                .filter(named -> named >= statement.line() && named < end)
                .findFirst()
                .orElse(statement.line());
        return own(failure).orElseGet(() -> new Mistake(null, line, failure));
    }

    /** {@code flink.sql:3: Column 'x' not found}. With no better place, the line is that of the query or of define. */
    public static String describe(Source source, Side.Engine engine, Throwable failure) {
        Mistake mistake = own(failure).orElseGet(() -> {
            if (source.isSql()) {
                List<Statement> script = Statement.split(source, engine);
                return in(script.get(script.size() - 1), failure);
            }
            return (source.isPython() ? inMessage(source, failure) : inStack(source, failure))
                    .orElseGet(() -> new Mistake(
                            null,
                            source.lineOf("\\bdefine\\s*\\(|\\bwriteStream\\b|\\.execute\\w*\\s*\\(")
                                    .orElse(source.isProgram() ? 0 : 1),
                            failure));
        });
        boolean ownFile =
                mistake.file == null || Disk.name(Path.of(mistake.file)).equals(source.fileName());
        return (ownFile
                        ? source.place(mistake.line)
                        : original(source, requireNonNull(mistake.file)) + ":" + mistake.line)
                + ": " + mistake.getMessage();
    }

    /** What ran was a copy of the helper. */
    private static String original(Source source, String file) {
        return source.helpers().keySet().stream()
                .filter(helper -> Disk.name(Path.of(helper)).equals(Disk.name(Path.of(file))))
                .max(Comparator.comparing(helper ->
                        file.endsWith(Disk.name(requireNonNull(Path.of(helper).getParent()))
                                + File.separator
                                + Disk.name(Path.of(helper)))))
                .orElse(file);
    }

    /** The innermost call in the user's own code. */
    private static Optional<Mistake> inStack(Source source, Throwable failure) {
        return Causes.chain(failure)
                .flatMap(cause -> Stream.of(cause.getStackTrace())
                        .filter(call -> isUsers(source, call))
                        .limit(1))
                .reduce((outer, inner) -> inner)
                .map(call -> new Mistake(call.getFileName(), call.getLineNumber(), failure));
    }

    private static boolean isUsers(Source source, StackTraceElement call) {
        Source.Launch launch = source.launch();
        if (launch != null && !source.isJava()) {
            // A jar also holds libraries. Its own classes are those under the first two names of its main class.
            String stem = launch.mainClass().replaceFirst("^((\\w+\\.){1,2}).*", "$1");
            return call.getFileName() != null && call.getClassName().startsWith(stem);
        }
        return call.getFileName() != null
                && !call.getClassName().matches("(java|jdk|scala|org\\.apache)\\..*")
                && names(source).anyMatch(call.getFileName()::equals);
    }

    private static Optional<Mistake> inMessage(Source source, Throwable failure) {
        Pattern place = Pattern.compile(
                IN_FILE.formatted(names(source).map(Pattern::quote).collect(Collectors.joining("|", "(?:", ")"))));
        return Causes.chain(failure)
                .flatMap(cause ->
                        place.matcher(String.valueOf(cause.getMessage())).results())
                .reduce((outer, inner) -> inner)
                .map(found -> new Mistake(found.group(1), Integer.parseInt(found.group(2)), failure));
    }

    private static Stream<String> names(Source source) {
        return Stream.concat(Stream.of(source.file()), source.helpers().keySet().stream())
                .map(file -> Disk.name(Path.of(file)));
    }

    private static Optional<Mistake> own(Throwable failure) {
        return Causes.chain(failure)
                .filter(Mistake.class::isInstance)
                .map(Mistake.class::cast)
                .findFirst();
    }

    /** The engine's own, without the names of its classes and codes for other programs. */
    private static String sentence(Throwable failure) {
        return Causes.describe(failure)
                .replaceFirst("^(\\w*(Analysis|Parse|Validator|Validation|Table)Exception: |\\w+: (?=\\[))", "")
                .replaceFirst("\\s*(SQLSTATE: .*|;)$", "");
    }
}
