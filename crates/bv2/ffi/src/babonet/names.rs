//! The C++ link names of baboNet's functions.
//!
//! `INT4` and `UINT4` are `long` on Windows and `int` elsewhere, so MinGW's names differ from those
//! of Linux, macOS and WebAssembly. MSVC's 64-bit names mark each pointer as wide.

/// Defines functions with the C calling convention, each under the names that `named!` has for it.
macro_rules! exports {
    ($(fn $name:ident $arguments:tt $(-> $result:ty)? $body:block)*) => {
        $(named! { $name
            #[allow(non_snake_case)]
            pub unsafe extern "C" fn $name $arguments $(-> $result)? $body
        })*
    };
}

macro_rules! export_as {
    ($function:item $itanium:literal $mingw:literal $msvc32:literal $msvc64:literal) => {
        #[cfg_attr(not(windows), unsafe(export_name = $itanium))]
        #[cfg_attr(all(windows, not(target_env = "msvc")), unsafe(export_name = $mingw))]
        #[cfg_attr(
                                    all(target_env = "msvc", target_pointer_width = "32"),
                                    unsafe(export_name = $msvc32)
                                )]
        #[cfg_attr(
                                    all(target_env = "msvc", target_pointer_width = "64"),
                                    unsafe(export_name = $msvc64)
                                )]
        $function
    };
}

macro_rules! named {
    (bb_clientConnect $f:item) => {
        export_as! { $f
        "_Z16bb_clientConnectPKct" "_Z16bb_clientConnectPKct"
        "?bb_clientConnect@@YAKPBDG@Z" "?bb_clientConnect@@YAKPEBDG@Z" }
    };
    (bb_clientDisconnect $f:item) => {
        export_as! { $f
        "_Z19bb_clientDisconnectj" "_Z19bb_clientDisconnectm"
        "?bb_clientDisconnect@@YAHK@Z" "?bb_clientDisconnect@@YAHK@Z" }
    };
    (bb_clientGetBytesReceived $f:item) => {
        export_as! { $f
        "_Z25bb_clientGetBytesReceivedj" "_Z25bb_clientGetBytesReceivedm"
        "?bb_clientGetBytesReceived@@YAKK@Z" "?bb_clientGetBytesReceived@@YAKK@Z" }
    };
    (bb_clientGetBytesSent $f:item) => {
        export_as! { $f
        "_Z21bb_clientGetBytesSentj" "_Z21bb_clientGetBytesSentm"
        "?bb_clientGetBytesSent@@YAKK@Z" "?bb_clientGetBytesSent@@YAKK@Z" }
    };
    (bb_clientGetLastError $f:item) => {
        export_as! { $f
        "_Z21bb_clientGetLastErrorj" "_Z21bb_clientGetLastErrorm"
        "?bb_clientGetLastError@@YAPADK@Z" "?bb_clientGetLastError@@YAPEADK@Z" }
    };
    (bb_clientGetLastMessage $f:item) => {
        export_as! { $f
        "_Z23bb_clientGetLastMessagej" "_Z23bb_clientGetLastMessagem"
        "?bb_clientGetLastMessage@@YAPADK@Z" "?bb_clientGetLastMessage@@YAPEADK@Z" }
    };
    (bb_clientReceive $f:item) => {
        export_as! { $f
        "_Z16bb_clientReceivejPi" "_Z16bb_clientReceivemPi"
        "?bb_clientReceive@@YAPADKPAH@Z" "?bb_clientReceive@@YAPEADKPEAH@Z" }
    };
    (bb_clientSend $f:item) => {
        export_as! { $f
        "_Z13bb_clientSendjPciii" "_Z13bb_clientSendmPciii"
        "?bb_clientSend@@YAHKPADHHH@Z" "?bb_clientSend@@YAHKPEADHHH@Z" }
    };
    (bb_clientSetRate $f:item) => {
        export_as! { $f
        "_Z16bb_clientSetRateji" "_Z16bb_clientSetRatemi"
        "?bb_clientSetRate@@YAHKH@Z" "?bb_clientSetRate@@YAHKH@Z" }
    };
    (bb_clientUpdate $f:item) => {
        export_as! { $f
        "_Z15bb_clientUpdatejfi" "_Z15bb_clientUpdatemfi"
        "?bb_clientUpdate@@YAHKMH@Z" "?bb_clientUpdate@@YAHKMH@Z" }
    };
    (bb_disable $f:item) => {
        export_as! { $f
        "_Z10bb_disableh" "_Z10bb_disableh"
        "?bb_disable@@YAXE@Z" "?bb_disable@@YAXE@Z" }
    };
    (bb_enable $f:item) => {
        export_as! { $f
        "_Z9bb_enableh" "_Z9bb_enableh"
        "?bb_enable@@YAXE@Z" "?bb_enable@@YAXE@Z" }
    };
    (bb_getMyIP $f:item) => {
        export_as! { $f
        "_Z10bb_getMyIPv" "_Z10bb_getMyIPv"
        "?bb_getMyIP@@YAPADXZ" "?bb_getMyIP@@YAPEADXZ" }
    };
    (bb_getMyMAC $f:item) => {
        export_as! { $f
        "_Z11bb_getMyMACPh" "_Z11bb_getMyMACPh"
        "?bb_getMyMAC@@YAXPAE@Z" "?bb_getMyMAC@@YAXPEAE@Z" }
    };
    (bb_getVersion $f:item) => {
        export_as! { $f
        "_Z13bb_getVersionv" "_Z13bb_getVersionv"
        "?bb_getVersion@@YAPADXZ" "?bb_getVersion@@YAPEADXZ" }
    };
    (bb_init $f:item) => {
        export_as! { $f
        "_Z7bb_initv" "_Z7bb_initv"
        "?bb_init@@YAHXZ" "?bb_init@@YAHXZ" }
    };
    (bb_peerBindPort $f:item) => {
        export_as! { $f
        "_Z15bb_peerBindPortt" "_Z15bb_peerBindPortt"
        "?bb_peerBindPort@@YAHG@Z" "?bb_peerBindPort@@YAHG@Z" }
    };
    (bb_peerDelete $f:item) => {
        export_as! { $f
        "_Z13bb_peerDeletejb" "_Z13bb_peerDeletemb"
        "?bb_peerDelete@@YAHK_N@Z" "?bb_peerDelete@@YAHK_N@Z" }
    };
    (bb_peerGetBytesReceived $f:item) => {
        export_as! { $f
        "_Z23bb_peerGetBytesReceivedv" "_Z23bb_peerGetBytesReceivedv"
        "?bb_peerGetBytesReceived@@YAKXZ" "?bb_peerGetBytesReceived@@YAKXZ" }
    };
    (bb_peerGetBytesSent $f:item) => {
        export_as! { $f
        "_Z19bb_peerGetBytesSentv" "_Z19bb_peerGetBytesSentv"
        "?bb_peerGetBytesSent@@YAKXZ" "?bb_peerGetBytesSent@@YAKXZ" }
    };
    (bb_peerGetIPport $f:item) => {
        export_as! { $f
        "_Z16bb_peerGetIPportjPcPt" "_Z16bb_peerGetIPportmPcPt"
        "?bb_peerGetIPport@@YAHKPADPAG@Z" "?bb_peerGetIPport@@YAHKPEADPEAG@Z" }
    };
    (bb_peerGetLastError $f:item) => {
        export_as! { $f
        "_Z19bb_peerGetLastErrorv" "_Z19bb_peerGetLastErrorv"
        "?bb_peerGetLastError@@YAPADXZ" "?bb_peerGetLastError@@YAPEADXZ" }
    };
    (bb_peerGetLastMessage $f:item) => {
        export_as! { $f
        "_Z21bb_peerGetLastMessagev" "_Z21bb_peerGetLastMessagev"
        "?bb_peerGetLastMessage@@YAPADXZ" "?bb_peerGetLastMessage@@YAPEADXZ" }
    };
    (bb_peerReceive $f:item) => {
        export_as! { $f
        "_Z14bb_peerReceivePiS_" "_Z14bb_peerReceivePlPi"
        "?bb_peerReceive@@YAPADPAJPAH@Z" "?bb_peerReceive@@YAPEADPEAJPEAH@Z" }
    };
    (bb_peerSend $f:item) => {
        export_as! { $f
        "_Z11bb_peerSendiPciib" "_Z11bb_peerSendlPciib"
        "?bb_peerSend@@YAHJPADHH_N@Z" "?bb_peerSend@@YAHJPEADHH_N@Z" }
    };
    (bb_peerSendTo $f:item) => {
        export_as! { $f
        "_Z11bb_peerSendPctS_iib" "_Z11bb_peerSendPctS_iib"
        "?bb_peerSend@@YAHPADG0HH_N@Z" "?bb_peerSend@@YAHPEADG0HH_N@Z" }
    };
    (bb_peerShutdown $f:item) => {
        export_as! { $f
        "_Z15bb_peerShutdownv" "_Z15bb_peerShutdownv"
        "?bb_peerShutdown@@YAHXZ" "?bb_peerShutdown@@YAHXZ" }
    };
    (bb_peerUpdate $f:item) => {
        export_as! { $f
        "_Z13bb_peerUpdatefRb" "_Z13bb_peerUpdatefRb"
        "?bb_peerUpdate@@YAHMAA_N@Z" "?bb_peerUpdate@@YAHMAEA_N@Z" }
    };
    (bb_serverCreate $f:item) => {
        export_as! { $f
        "_Z15bb_serverCreatebit" "_Z15bb_serverCreatebit"
        "?bb_serverCreate@@YAH_NHG@Z" "?bb_serverCreate@@YAH_NHG@Z" }
    };
    (bb_serverDisconnectClient $f:item) => {
        export_as! { $f
        "_Z25bb_serverDisconnectClientj" "_Z25bb_serverDisconnectClientm"
        "?bb_serverDisconnectClient@@YAHK@Z" "?bb_serverDisconnectClient@@YAHK@Z" }
    };
    (bb_serverGetBytesReceived $f:item) => {
        export_as! { $f
        "_Z25bb_serverGetBytesReceivedv" "_Z25bb_serverGetBytesReceivedv"
        "?bb_serverGetBytesReceived@@YAKXZ" "?bb_serverGetBytesReceived@@YAKXZ" }
    };
    (bb_serverGetBytesSent $f:item) => {
        export_as! { $f
        "_Z21bb_serverGetBytesSentv" "_Z21bb_serverGetBytesSentv"
        "?bb_serverGetBytesSent@@YAKXZ" "?bb_serverGetBytesSent@@YAKXZ" }
    };
    (bb_serverGetLastError $f:item) => {
        export_as! { $f
        "_Z21bb_serverGetLastErrorv" "_Z21bb_serverGetLastErrorv"
        "?bb_serverGetLastError@@YAPADXZ" "?bb_serverGetLastError@@YAPEADXZ" }
    };
    (bb_serverGetLastMessage $f:item) => {
        export_as! { $f
        "_Z23bb_serverGetLastMessagev" "_Z23bb_serverGetLastMessagev"
        "?bb_serverGetLastMessage@@YAPADXZ" "?bb_serverGetLastMessage@@YAPEADXZ" }
    };
    (bb_serverGetQueueCount $f:item) => {
        export_as! { $f
        "_Z22bb_serverGetQueueCounti" "_Z22bb_serverGetQueueCounti"
        "?bb_serverGetQueueCount@@YAHH@Z" "?bb_serverGetQueueCount@@YAHH@Z" }
    };
    (bb_serverReceive $f:item) => {
        export_as! { $f
        "_Z16bb_serverReceiveRjRiPi" "_Z16bb_serverReceiveRmRiPi"
        "?bb_serverReceive@@YAPADAAKAAHPAH@Z" "?bb_serverReceive@@YAPEADAEAKAEAHPEAH@Z" }
    };
    (bb_serverSend $f:item) => {
        export_as! { $f
        "_Z13bb_serverSendPciiii" "_Z13bb_serverSendPciili"
        "?bb_serverSend@@YAHPADHHJH@Z" "?bb_serverSend@@YAHPEADHHJH@Z" }
    };
    (bb_serverSetClientRate $f:item) => {
        export_as! { $f
        "_Z22bb_serverSetClientRateij" "_Z22bb_serverSetClientRateim"
        "?bb_serverSetClientRate@@YAHHK@Z" "?bb_serverSetClientRate@@YAHHK@Z" }
    };
    (bb_serverShutdown $f:item) => {
        export_as! { $f
        "_Z17bb_serverShutdownv" "_Z17bb_serverShutdownv"
        "?bb_serverShutdown@@YAHXZ" "?bb_serverShutdown@@YAHXZ" }
    };
    (bb_serverUpdate $f:item) => {
        export_as! { $f
        "_Z15bb_serverUpdatefiPc" "_Z15bb_serverUpdatefiPc"
        "?bb_serverUpdate@@YAJMHPAD@Z" "?bb_serverUpdate@@YAJMHPEAD@Z" }
    };
    (bb_shutdown $f:item) => {
        export_as! { $f
        "_Z11bb_shutdownv" "_Z11bb_shutdownv"
        "?bb_shutdown@@YAXXZ" "?bb_shutdown@@YAXXZ" }
    };
}
