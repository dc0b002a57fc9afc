// The steps of a batch of gamma variates. Every array's size is a multiple of 16.

CONJUGATE_INLINE bits rotated(bits x, int by) { return x << by | x >> (64 - by); }

template <class Unused> struct variate_kernels {
    /// Uniform variates on (0, 1). Element i comes from generator i mod 8. The shifts are those of xoshiro256++.
    static void uniform_kernel(lane_generators& generators, std::span<double> out) {
        for (std::size_t lane = 0; lane < lane_generators::lanes; lane += lanes) {
            std::array<bits, 4> s{};
            for (std::size_t w = 0; w < 4; ++w) std::memcpy(&s[w], &generators.word[w][lane], sizeof(bits));
            auto [s0, s1, s2, s3] = s;
            for (std::size_t i = lane; i < out.size(); i += lane_generators::lanes) {
                const bits draw = rotated(s0 + s3, 23) + s0;
                const bits shifted = s1 << 17;
                s2 ^= s0;
                s3 ^= s1;
                s1 ^= s2;
                s0 ^= s3;
                s2 ^= shifted;
                s3 = rotated(s3, 45);
                const vec one_to_two = as_vec(draw >> (64 - fraction_bits) | as_bits(splat(1)));
                whole_window{i}.store(one_to_two - (1 - 0x1p-53), out.data()); // half a step less than 1, to miss 0
            }
            s = {s0, s1, s2, s3};
            for (std::size_t w = 0; w < 4; ++w) std::memcpy(&generators.word[w][lane], &s[w], sizeof(bits));
        }
    }

    /// Turns uniform variates into normal ones (Box and Muller 1958): radii from the first half, angles from the
    /// second.
    static void normal_kernel(std::span<double> values) {
        double* const first = values.data();
        double* const second = first + values.size() / 2;
        for (std::size_t i = 0; i < values.size() / 2; i += lanes) {
            const whole_window at{i};
            const vec radius = square_root(-4 * half_log(at.load(first), splat(1)));
            const vec quarter = (at.load(second) - 0.5) * (std::numbers::pi / 2); // of the angle; doubled twice below
            const vec sine = quarter * polynomial(sine_series, quarter * quarter);
            const vec half_sine = 2 * sine * square_root(1 - sine * sine);
            const vec half_cosine = 1 - 2 * sine * sine;
            at.store(radius * (2 * half_sine * half_cosine), first);
            at.store(radius * (1 - 2 * half_sine * half_sine), second);
        }
    }

    /// The d and c of each shape's gamma_method. A shape below 1 is first raised by 1.
    static void method_kernel(std::span<const double> shapes, std::span<double> ds, std::span<double> cs) {
        for (std::size_t i = 0; i < shapes.size(); i += lanes) {
            const whole_window at{i};
            const vec shape = at.load(shapes.data());
            const vec d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
            at.store(d, ds.data());
            at.store(1 / (3 * square_root(d)), cs.data());
        }
    }

    /// d (1 + c z)^3 wherever the squeeze of gamma_method in samplers/gamma.hpp accepts it.
    static void gamma_kernel(const double* ds, const double* cs, const double* normals, const double* uniforms,
                             std::span<double> out, scalar_form undecided) {
        fill(out, undecided, [=](auto at) CONJUGATE_INLINE_LAMBDA {
            constexpr double least_expanded = -0.1; // below this t, the expanded cube would cancel
            const vec d = at.load(ds);
            const vec t = at.load(cs) * at.load(normals);
            const vec root = 1 + t;
            const vec expanded_cube = multiply_add(t, root * (root + 1), root); // rounded once, where t is small
            return unless_above(d * (t < least_expanded ? root * root * root : expanded_cube),
                                0.75 * d * ((t * t) * (t * t)), at.load(uniforms) * smaller(root, splat(1)));
        });
    }

    /// Makes up for that raise: Gamma(shape) is Gamma(shape + 1) U^(1 / shape).
    static void damping_kernel(const double* shapes, const double* uniforms, std::span<double> variates) {
        for (std::size_t i = 0; i < variates.size(); i += lanes) {
            const whole_window at{i};
            const vec shape = at.load(shapes);
            const vec damping = exponential(2 * half_log(at.load(uniforms), splat(1)) / shape);
            at.store(at.load(variates.data()) * (shape < 1 ? damping : splat(1)), variates.data());
        }
    }
};
