package tidemark.intake.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Goes once through a file, holding one item at a time. */
public interface Cursor<T> extends Closeable {
    /** Null at the end of the file. */
    @Nullable
    T next() throws IOException;

    default <R> Cursor<R> map(Function<T, @Nullable R> conversion) {
        return map(conversion, () -> {});
    }

    /** The same items, and a check that runs after the last. */
    default Cursor<T> atEnd(Runnable check) {
        return map(item -> item, check);
    }

    /** An item that converts to null is passed over. */
    private <R> Cursor<R> map(Function<T, @Nullable R> conversion, Runnable atEnd) {
        Cursor<T> source = this;
        return new Cursor<>() {
            @Override
            public @Nullable R next() throws IOException {
                for (T item = source.next(); item != null; item = source.next()) {
                    R converted = conversion.apply(item);
                    if (converted != null) {
                        return converted;
                    }
                }
                atEnd.run();
                return null;
            }

            @Override
            public void close() throws IOException {
                source.close();
            }
        };
    }
}
