package tidemark.result;

/** A row as it stood after a batch. */
public record InBatch<T>(int batch, T row) {}
