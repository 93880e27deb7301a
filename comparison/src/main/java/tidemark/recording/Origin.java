package tidemark.recording;

/**
 * A line of a user's file, counted from 1. In a Parquet file it is a row, and in a topic's partition an offset.
 *
 * @param partition of its stream; empty if that is not split
 */
public record Origin(String file, long line, String partition) {
    public Origin(String file, long line) {
        this(file, line, "");
    }

    public boolean isAt(Origin other) {
        return line == other.line && file.equals(other.file);
    }

    public Origin in(String other) {
        return new Origin(file, line, other);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
