package dev.cruller.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected names are those that GNU c++filt prints, less SYCL's inline namespace. */
class DemanglerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _Z3minjj|min(unsigned int, unsigned int)
            _Z5fractDv4_fPU3AS1S_|fract(float __vector(4), float __vector(4) AS1*)
            _ZN4math6Matrix9transposeERKS0_|math::Matrix::transpose(math::Matrix const&)
            _ZNK3VecIfLi3EEixEm|Vec<float, 3>::operator[](unsigned long) const
            _Z4swapIiEvRT_S1_|void swap<int>(int&, int&)
            _ZN3BoxIN2ns4ItemEEC2Ev|Box<ns::Item>::Box()
            _ZN12_GLOBAL__N_14stepEb|(anonymous namespace)::step(bool)
            _ZTSZL5strayRN4sycl3_V15queueEEUlNS0_2idILi1EEEE_|stray(sycl::queue&)::{lambda(sycl::id<1>)#1}
            _ZTSZZL4raceRN4sycl3_V15queueEENKUlRNS0_7handlerEE_clES4_EUlNS0_7nd_itemILi1EEEE_|race(sycl::queue&)::{lambda(sycl::handler&)#1}::operator()(sycl::handler&) const::{lambda(sycl::nd_item<1>)#1}
            _ZTSN4sycl3_V16detail18RoundedRangeKernelINS0_4itemILi1ELb1EEELi1EZL5strayRNS0_5queueEEUlNS0_2idILi1EEEE_EE|sycl::detail::RoundedRangeKernel<sycl::item<1, true>, 1, stray(sycl::queue&)::{lambda(sycl::id<1>)#1}>
            _ZTSZN4sycl3_V17handler4fillIiEEvPvRKT_mEUlNS0_2idILi1EEEE_|sycl::handler::fill<int>(void*, int const&, unsigned long)::{lambda(sycl::id<1>)#1}
            _ZTSZ4mainE6Kernel|main::Kernel
            """)
    void readsWhatCompilersWrite(String mangled, String plain) {
        assertEquals(plain, Demangler.demangle(mangled));
    }

    @Test
    void leavesTheRestAlone() {
        for (String name :
                List.of("saxpy", "_Z", "_Z99short", "_Z1fS9_", "_Z1f" + "P".repeat(3000) + "i", "_Z1fIT_Ev")) {
            assertEquals(name, Demangler.demangle(name));
        }
    }
}
