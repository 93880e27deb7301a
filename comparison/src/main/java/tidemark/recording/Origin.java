package tidemark.recording;

/** A line of a user's file, counted from 1. In a Parquet file, a row. */
public record Origin(String file, long line) {
    @Override
    public String toString() {
        return file + ":" + line;
    }
}
