/** Users' log lines and expected alerts. */
@NullMarked
package tidemark.course.logs.intake;

import org.jspecify.annotations.NullMarked;
