package dev.crossq.engine.analysis;

import dev.crossq.engine.plan.Attribute;
import dev.crossq.engine.plan.Column;
import dev.crossq.engine.plan.Expr;
import dev.crossq.engine.type.Scalar;
import dev.crossq.engine.type.Type;
import org.jspecify.annotations.Nullable;

/** A cell of a text file that is cast to a string is what the file says, such as {@code 1.10}, whatever its column's type. */
final class AsWritten {
    private AsWritten() {}

    /** The text of a value that is a number, time or truth value of such a file; null for any other value. */
    static @Nullable Expr of(@Nullable Expr value, Analysis analysis) {
        Column.Origin origin = value instanceof Expr.Ref ref ? ref.column().origin() : null;
        if (value == null
                || origin == null
                || !(origin.attribute() instanceof Attribute.Field field)
                || value.type().isString()
                || value.type() instanceof Type.Document
                || !origin.table().keepsSpelling(field.path())) {
            return null;
        }
        return analysis.column(origin.table(), new Attribute.SourcePath(field.path()), field.path(), Scalar.KEYWORD)
                .ref();
    }
}
