package tidemark.intake.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;

/**
 * How the user says that their files are to be read. Null leaves the choice to the files.
 *
 * @param fields for each value that the job needs, the name that it has in the files
 * @param only an expression that a line must hold, or be left out
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Reading(
        @Nullable String pattern,
        @Nullable Map<String, String> fields,
        @Nullable String timeFormat,
        @Nullable String only,
        @Nullable String encoding) {
    public static final Reading USUAL = new Reading(null, null, null, null, null);

    public Reading {
        try {
            Charset.forName(Objects.requireNonNullElse(encoding, "UTF-8"));
        } catch (IllegalArgumentException unknown) {
            throw new Refusal(
                    "--encoding '" + encoding + "' is not known. Try UTF-8, UTF-16 or windows-1252.", unknown);
        }
    }

    public Charset charset() {
        return encoding == null ? UTF_8 : Charset.forName(encoding);
    }

    /** Whether a line is one that {@code --only} keeps. */
    public Predicate<Supplier<String>> filter() {
        Expression wanted = only == null ? null : new Expression("--only", only);
        return line -> wanted == null || wanted.find(line.get()) != null;
    }

    /** The user's fields, which must be among those that a job knows. */
    public Map<String, String> fieldsAmong(List<String> known) {
        Map<String, String> given = Objects.requireNonNullElse(fields, Map.of());
        given.forEach((name, field) -> {
            if (!known.contains(name)) {
                throw new Refusal("--fields names '" + name + "'. This job's are: " + String.join(", ", known) + ".");
            }
        });
        return given;
    }

    /** Each by the name of its option. */
    public Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> put =
                (name, value) -> options.put(name, Objects.toString(value, "(none)"));
        put.accept("--pattern", pattern);
        put.accept("--fields", fields == null ? null : new TreeMap<>(fields));
        put.accept("--time-format", timeFormat);
        put.accept("--only", only);
        put.accept("--encoding", encoding);
        return options;
    }
}
