package tidemark.intake.files;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;

/** A regular expression for users' lines, which may be very long. */
public final class Expression {
    /** Java takes a frame of stack for each repeat of a group. So much is enough for the longest line. */
    private static final long DEEP_STACK = 1L << 30;

    private final String option;
    private final Pattern pattern;

    /** It takes Python's way of naming a group too. The option is what a mistake is blamed on. */
    public Expression(String option, String expression) {
        this.option = option;
        try {
            pattern = Pattern.compile(expression.replace("(?P<", "(?<"));
        } catch (PatternSyntaxException malformed) {
            throw new Refusal(
                    option + " is not a regular expression: " + malformed.getDescription() + " at character "
                            + (malformed.getIndex() + 1) + ".",
                    malformed);
        }
    }

    public boolean hasGroup(String name) {
        return pattern.pattern().contains("(?<" + name + ">");
    }

    /** The names of its groups, in their order. */
    public List<String> groups() {
        return Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>")
                .matcher(pattern.pattern())
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    /** Null if the line holds no match. */
    public @Nullable Matcher find(String line) {
        Matcher groups = pattern.matcher(line);
        try {
            return groups.find() ? groups : null;
        } catch (StackOverflowError shallow) {
            return CompletableFuture.supplyAsync(
                                    () -> groups.reset().find(),
                                    task -> new Thread(null, task, option, DEEP_STACK).start())
                            .exceptionally(tooDeep -> {
                                throw new Refusal(option + " repeats a group too often for a line of " + line.length()
                                        + " characters. Write a class such as [^\"]* in place of (?:a|b)*.");
                            })
                            .join()
                    ? groups
                    : null;
        }
    }
}
