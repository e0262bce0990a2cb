// How bright a point is that lies (x, y) from a lamp.
in x, y
const radius = 0.75

let distance = sqrt(x * x + y * y)
let glow = 1
if distance > radius {
    glow = radius / distance
    repeat 3 {
        glow = glow * glow
    }
} else {
    glow = max(1 - distance, 0.5)
}
out min(glow, 1), distance
