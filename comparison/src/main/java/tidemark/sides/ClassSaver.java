package tidemark.sides;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import tidemark.errors.Refusal;

/**
 * Makes the class archives that are due, while the sides run. Each keeps a core busy for about as long as a first run takes. So a
 * command makes only as many as half its cores, and leaves the others to the next.
 */
public final class ClassSaver {
    /** Says how many, in place of that. */
    public static final String LIMIT_VARIABLE = "TIDEMARK_CLASS_ARCHIVES";

    private final List<ClassDump> dumps = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final int limit = limit();

    private static int limit() {
        String asked = Objects.requireNonNullElse(System.getenv(LIMIT_VARIABLE), "");
        if (!asked.matches("\\d{0,4}")) {
            throw new Refusal(LIMIT_VARIABLE + " must be a number from 0 to 9999, not '" + asked + "'.");
        }
        return asked.isEmpty() ? Math.max(1, Runtime.getRuntime().availableProcessors() / 2) : Integer.parseInt(asked);
    }

    /** Starts on the first of these that are due. One whose classes this very command has listed is left to the next. */
    void start(List<ClassArchive> archives) {
        for (ClassArchive archive : archives) {
            if (seen.add(archive.path()) && dumps.size() < limit && archive.isDue()) {
                try {
                    ClassDump.start(archive).ifPresent(dumps::add);
                } catch (IOException cacheUnusable) {
                    // The side only starts more slowly.
                }
            }
        }
    }

    boolean hasBegun() {
        return !dumps.isEmpty();
    }

    void cancel() {
        dumps.forEach(ClassDump::cancel);
    }

    void await() {
        dumps.forEach(ClassDump::await);
    }
}
