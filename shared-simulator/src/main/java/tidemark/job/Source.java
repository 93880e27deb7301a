package tidemark.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import tidemark.files.Disk;
import tidemark.files.Fingerprint;

/**
 * A side's file of SQL or Java, as it was when the run began.
 *
 * @param file as the user would type it
 * @param jars the absolute paths of those on its class path
 */
public record Source(String file, String text, List<String> jars) implements Serializable {
    public boolean isJava() {
        return file.toLowerCase(Locale.ROOT).endsWith(".java");
    }

    /** Whether it declares a table, whose format then reads the records as they stand. */
    public boolean parsesRecords() {
        return !isJava() && lineOf("(?i)\\bCREATE\\s+(\\w+\\s+)?TABLE\\b").isPresent();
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

    public int lineAt(int offset) {
        return 1 + (int) text.chars().limit(offset).filter(each -> each == '\n').count();
    }

    /** It changes with the text, and with any jar. */
    public String fingerprint() throws IOException {
        StringBuilder all = new StringBuilder(fileName());
        for (String jar : jars) {
            all.append(' ').append(Fingerprint.of(Path.of(jar)));
        }
        return UUID.nameUUIDFromBytes(all.append(text).toString().getBytes(UTF_8))
                .toString();
    }
}
