package tidemark.collections;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@link List} lacks. */
public final class Lists {
    private Lists() {}

    public static <T extends @Nullable Object> List<T> join(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
