package tidemark.intake.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads a cursor's next items on another thread, while the caller handles those before them. */
public final class ReadAhead<T> implements Cursor<T> {
    private static final int ITEMS_AT_A_TIME = 2_000;

    /** A failure comes after the items that were read before it. */
    private record Chunk<T>(
            Queue<T> items, boolean isLast, @Nullable RuntimeException failure) {}

    private final Cursor<T> source;
    private Chunk<T> current = new Chunk<>(new ArrayDeque<>(), false, null);
    private CompletableFuture<Chunk<T>> next;

    public ReadAhead(Cursor<T> source) {
        this.source = source;
        next = CompletableFuture.supplyAsync(this::read);
    }

    private Chunk<T> read() {
        Queue<T> items = new ArrayDeque<>(ITEMS_AT_A_TIME);
        try {
            while (items.size() < ITEMS_AT_A_TIME) {
                T item = source.next();
                if (item == null) {
                    return new Chunk<>(items, true, null);
                }
                items.add(item);
            }
            return new Chunk<>(items, false, null);
        } catch (IOException failure) {
            return new Chunk<>(items, true, new UncheckedIOException(failure));
        } catch (RuntimeException failure) {
            return new Chunk<>(items, true, failure);
        }
    }

    @Override
    public @Nullable T next() {
        if (current.items().isEmpty() && !current.isLast()) {
            current = next.join();
            next = current.isLast() ? next : CompletableFuture.supplyAsync(this::read);
        }
        if (current.items().isEmpty() && current.failure() != null) {
            throw current.failure();
        }
        return current.items().poll();
    }

    @Override
    public void close() throws IOException {
        try (source) {
            next.join();
        }
    }
}
