/** Event times and watermarks as causes: late records, watermarks that part, and rows that wait. */
@NullMarked
package tidemark.explain.time;

import org.jspecify.annotations.NullMarked;
