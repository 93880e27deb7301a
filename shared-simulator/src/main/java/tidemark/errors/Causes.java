package tidemark.errors;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.stream.Stream;

/** A failure in one line, for people who should not have to read a stack trace. */
public final class Causes {
    private Causes() {}

    /** A failure, its cause, and so on. */
    public static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    /** Engines and libraries wrap a failure many times. The innermost one says what happened. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof Refusal)) {
            root = root.getCause();
        }
        String whole = Objects.requireNonNullElse(root.getMessage(), "").strip();
        if (whole.contains("Traceback (most recent call last):")) {
            // Python says what happened after where.
            return whole.substring(whole.lastIndexOf("\n  File ") + 1)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith(" "))
                    .findFirst()
                    .orElse(whole);
        }
        String message = whole.lines().findFirst().orElse("");
        if (root instanceof OutOfMemoryError && message.startsWith("Java heap space")) {
            return "Out of memory, at " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB. Give Java more, as with JAVA_TOOL_OPTIONS=-Xmx8g, or give the job less input or fewer windows.";
        }
        if (root instanceof NoSuchFileException) {
            return message + " does not exist";
        }
        if (root instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (root instanceof FileAlreadyExistsException) {
            return message + " is a file, where a folder is needed";
        }
        // What a Flink task threw comes back as text, which starts with its class.
        if (root.getClass().getSimpleName().equals("SerializedThrowable")) {
            return message.replaceFirst("^[\\w.]*\\.(Refusal: )?", "");
        }
        boolean speaksForItself = !message.isEmpty() && (root instanceof Refusal || root instanceof IOException);
        return speaksForItself ? message : root.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
    }
}
