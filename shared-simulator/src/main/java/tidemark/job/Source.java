package tidemark.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;

/**
 * A side's code, as it was when the run began.
 *
 * @param file as the user would type it
 * @param text empty for a jar. A notebook's is its code cells, each after a line {@code # %% cell 3}
 * @param jars the absolute paths of those on its class path
 * @param helpers the text of each file beside it that it uses, by its absolute path
 * @param launch null unless it is a whole program
 */
public record Source(
        String file,
        String text,
        List<String> jars,
        Map<String, String> helpers,
        @Nullable Launch launch) implements Serializable {
    public static final String CELL = "# %% cell ";

    /** Before a notebook's line that is not Python. */
    public static final String SKIPPED = "pass  # skipped: ";

    /**
     * How a program is started.
     *
     * @param path the absolute one of its file
     * @param mainClass empty for Python
     */
    public record Launch(String path, String mainClass, List<String> arguments) implements Serializable {}

    public Source(String file, String text, List<String> jars) {
        this(file, text, jars, Map.of(), null);
    }

    /** The same program, started with these. */
    public Source withArguments(List<String> arguments) {
        Launch own = requireNonNull(launch);
        return new Source(file, text, jars, helpers, new Launch(own.path(), own.mainClass(), arguments));
    }

    public Source withText(String other) {
        return new Source(file, other, jars, helpers, launch);
    }

    public boolean isJava() {
        return hasEnding("java");
    }

    public boolean isSql() {
        return hasEnding("sql");
    }

    public boolean isPython() {
        return hasEnding("py|ipynb");
    }

    private boolean hasEnding(String endings) {
        return file.matches("(?is).*\\.(" + endings + ")");
    }

    /** Whether it has a main of its own, which reads, writes and starts the job. */
    public boolean isProgram() {
        return launch != null;
    }

    /** A script does if it declares a table, whose format then reads the records as they stand. */
    public boolean parsesRecords() {
        return isProgram()
                || (isSql() && lineOf("(?i)\\bCREATE\\s+(\\w+\\s+)?TABLE\\b").isPresent());
    }

    /** Whether only its engine can tell which outputs it has. */
    public boolean mayHaveSeveralOutputs() {
        return isProgram()
                || (isSql()
                        && lineOf("(?is)\\b(INSERT|AS\\s+SELECT)\\b.*\\bINSERT\\s")
                                .isPresent());
    }

    /** Its own, its helpers and its jars. */
    public Stream<Path> files() {
        return Stream.of(List.of(file), helpers.keySet(), jars)
                .flatMap(Collection::stream)
                .map(Path::of);
    }

    public String fileName() {
        return Disk.name(Path.of(file));
    }

    /** The first line that holds a match. */
    public OptionalInt lineOf(String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .mapToInt(found -> lineAt(found.start()))
                .findFirst();
    }

    /** The place of the line of code that has a match after so many others have had one. */
    public Optional<String> placeAfter(int others, String pattern) {
        return Pattern.compile("(?m)^(?!\\s*(#|//|/?\\*)).*(" + pattern + ")")
                .matcher(text)
                .results()
                .skip(others)
                .findFirst()
                .map(found -> place(lineAt(found.start())));
    }

    public int lineAt(int offset) {
        return 1 + (int) text.chars().limit(offset).filter(each -> each == '\n').count();
    }

    /** {@code job.py:12}, or in a notebook {@code job.ipynb, cell 3, line 2}. A jar has no line, and 0 is none. */
    public String place(int line) {
        List<String> lines = text.lines().limit(line).toList();
        for (int at = lines.size() - 1; at >= 0 && hasEnding("ipynb"); at--) {
            if (lines.get(at).startsWith(CELL)) {
                return file + ", cell " + lines.get(at).substring(CELL.length()) + ", line " + (line - at - 1);
            }
        }
        return text.isEmpty() || line == 0 ? file : file + ":" + line;
    }

    /** It changes with the text, with any helper or jar, and with the arguments. */
    public String fingerprint() throws IOException {
        StringBuilder all = new StringBuilder(fileName());
        for (String jar : jars) {
            all.append(' ').append(Fingerprint.of(Path.of(jar)));
        }
        helpers.values().forEach(all::append);
        if (launch != null) {
            all.append(launch.mainClass()).append(launch.arguments());
        }
        return UUID.nameUUIDFromBytes(all.append(text).toString().getBytes(UTF_8))
                .toString();
    }
}
