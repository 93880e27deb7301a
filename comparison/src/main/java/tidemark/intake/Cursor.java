package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Goes once through a file, holding one item at a time. */
public interface Cursor<T> extends Closeable {
    /** Null at the end of the file. */
    @Nullable
    T next() throws IOException;

    default <R> Cursor<R> map(Function<T, R> conversion) {
        Cursor<T> source = this;
        return new Cursor<>() {
            @Override
            public @Nullable R next() throws IOException {
                T item = source.next();
                return item == null ? null : conversion.apply(item);
            }

            @Override
            public void close() throws IOException {
                source.close();
            }
        };
    }
}
