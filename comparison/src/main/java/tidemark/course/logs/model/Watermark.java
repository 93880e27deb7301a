package tidemark.course.logs.model;

import org.jspecify.annotations.Nullable;
import tidemark.notation.Times;

/** A watermark, and the line whose time put it there. Before any line it stands at 1970. */
public record Watermark(long time, @Nullable Line movedBy) {
    static final Watermark START = new Watermark(Times.FIRST, null);
}
