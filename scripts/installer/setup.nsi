; The installer for one user. build.py defines APP, COMPRESSOR, KILOBYTES, LISTING, OUTPUT, PYTHON and VERSION.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh
!include WinVer.nsh
!include "${LISTING}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\w2vgui"
!define CLASSES "Software\Classes"
!define ICON "$INSTDIR\w2vgui.ico"
!define PYTHONW "$INSTDIR\runtime\pythonw.exe"
!define START "-I -m w2vgui_launcher"
!define SHORTCUT "$SMPROGRAMS\w2vgui.lnk"
!define TASKBAR_NAME "w2vgui.w2vgui" ; as in launcher.py
!define FAILED 2
!define STILL_RUNNING 3

Name w2vgui
OutFile "${OUTPUT}"
BrandingText "w2vgui ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\w2vgui"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName w2vgui
VIAddVersionKey FileDescription "w2vgui installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${APP}/w2vgui.ico"
!define MUI_UNICON "${APP}/w2vgui.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${APP}/../side.bmp"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_PAGE_HEADER_TEXT "Install w2vgui"
!define MUI_PAGE_HEADER_SUBTEXT "Open a text, watch word2vec learn it, and explore its words."
!define MUI_COMPONENTSPAGE_TEXT_TOP "w2vgui is installed for you alone, and needs no administrator or network. \
    It is free software. The licences of all its parts are installed with it, in the folder “licences”."
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_DIRECTORYPAGE_TEXT_TOP "This folder suits most people. Choose Install to begin."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "w2vgui is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. A project opens with a double-click.$\n$\n\
    New to word2vec? Help > Manual opens with a five-minute tour."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open w2vgui now"
!define MUI_FINISHPAGE_RUN_FUNCTION Open
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes w2vgui. Your projects and texts stay, even those in its folder."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail message
    MessageBox MB_ICONSTOP "${message}" /SD IDOK
    SetErrorLevel ${FAILED}
    Abort "${message}"
!macroend

; Windows lets no one write to a library that is loaded. Closing the program ourselves could lose work.
!macro WaitUntilClosed folder
    ${DoWhile} ${FileExists} "${folder}\runtime\${PYTHON}.dll"
        ClearErrors
        FileOpen $0 "${folder}\runtime\${PYTHON}.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "w2vgui is running. Save your work and close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By its own uninstaller, which alone knows its files.
!macro RemoveCopy folder
    ${If} "${folder}" != ""
    ${AndIf} ${FileExists} "${folder}\uninstall-w2vgui.exe"
        DetailPrint "Removing the earlier copy"
        ClearErrors
        ExecWait '"${folder}\uninstall-w2vgui.exe" /S _?=${folder}' $0
        ${If} ${Errors}
        ${OrIf} $0 != 0
            !insertmacro Fail "The earlier copy in ${folder} could not be removed. Close w2vgui, and try again."
        ${EndIf}
        Delete "${folder}\uninstall-w2vgui.exe"
        RMDir "${folder}"
    ${EndIf}
!macroend

!macro Associate ending kind description
    WriteRegStr HKCU "${CLASSES}\${ending}" "" "${kind}"
    WriteRegStr HKCU "${CLASSES}\${kind}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${kind}" AppUserModelID "${TASKBAR_NAME}"
    WriteRegStr HKCU "${CLASSES}\${kind}\Application" ApplicationName w2vgui
    WriteRegStr HKCU "${CLASSES}\${kind}\Application" ApplicationIcon "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${kind}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${kind}\shell\open\command" "" '"${PYTHONW}" ${START} "%1"'
!macroend

!macro Dissociate ending kind
    DeleteRegKey HKCU "${CLASSES}\${kind}"
    ReadRegStr $0 HKCU "${CLASSES}\${ending}" ""
    ${If} $0 == "${kind}"
        DeleteRegValue HKCU "${CLASSES}\${ending}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}"
    ${EndIf}
!macroend

!macro RefreshAssociations
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro ChangePath action
    ExecWait '"${PYTHONW}" -I "$INSTDIR\runtime\user_path.py" ${action} "$INSTDIR\command"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Section "w2vgui, with its samples and manual"
    SectionIn RO
    ${If} ${FileExists} "$INSTDIR\runtime\python.exe"
    ${AndIfNot} ${FileExists} "$INSTDIR\uninstall-w2vgui.exe"
        !insertmacro Fail "$INSTDIR holds another program. Choose another folder."
    ${EndIf}
    CreateDirectory "$INSTDIR"
    ClearErrors
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        !insertmacro Fail "You may not write to $INSTDIR. Choose another folder."
    ${EndIf}
    Delete $0

    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    !insertmacro WaitUntilClosed $1
    !insertmacro WaitUntilClosed $INSTDIR
    !insertmacro RemoveCopy $1
    !insertmacro RemoveCopy $INSTDIR

    ; These come first, so that an installation which is cut short can be removed too.
    SetOutPath "$INSTDIR"
    File "${APP}/w2vgui.ico"
    WriteUninstaller "$INSTDIR\uninstall-w2vgui.exe"
    WriteRegStr HKCU "${ENTRY}" DisplayName w2vgui
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-w2vgui.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall-w2vgui.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    DetailPrint "Copying files"
    SetDetailsPrint none
    !insertmacro AddFiles
    SetOutPath "$PROFILE" ; where the shortcut starts
    SetDetailsPrint both

    CreateShortcut "${SHORTCUT}" "${PYTHONW}" "${START}" "${ICON}" 0 "" "" "Explore the words of a text with word2vec"
    Call NameShortcutForTaskbar
    !insertmacro Associate .w2v w2vgui.Project "w2vgui project"
    !insertmacro Associate .w2vlesson w2vgui.Lesson "w2vgui lesson example"
    !insertmacro RefreshAssociations
SectionEnd

Section /o "The w2vgui command, for terminals" Command
    WriteRegDWORD HKCU "${ENTRY}" CommandOnPath 1
    !insertmacro ChangePath add
SectionEnd

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Fail "w2vgui needs Windows 10 or later."
    ${EndIf}
    System::Call 'kernel32::CreateMutex(p 0, i 0, t "w2vgui installer") p .r0 ?e'
    Pop $0
    ${If} $0 = 183 ; ERROR_ALREADY_EXISTS
        !insertmacro Fail "w2vgui is being installed already."
    ${EndIf}
    ReadRegDWORD $1 HKCU "${ENTRY}" CommandOnPath
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /COMMAND $2
    ${IfNot} ${Errors}
    ${OrIf} $1 = 1
        !insertmacro SelectSection ${Command}
    ${EndIf}
FunctionEnd

Function NameShortcutForTaskbar
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
    ${If} $0 P<> 0
        ${IPersistFile::Load} $0 '("${SHORTCUT}", 2)' ; to read and write
        ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r1)'
        ${If} $1 P<> 0
            System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p .r2'
            System::Call '*(&w64 "${TASKBAR_NAME}") p .r3'
            System::Call '*(l ${VT_LPWSTR}, p r3, p 0) p .r4' ; a PROPVARIANT
            ${IPropertyStore::SetValue} $1 '($2, $4)'
            ${IPropertyStore::Commit} $1 ""
            ${IPersistFile::Save} $0 '("${SHORTCUT}", 1)'
            ${IUnknown::Release} $1 ""
        ${EndIf}
        ${IUnknown::Release} $0 ""
    ${EndIf}
FunctionEnd

Function Open
    Exec '"${PYTHONW}" ${START}'
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR
    ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
    ${If} $0 == $INSTDIR
        ReadRegDWORD $0 HKCU "${ENTRY}" CommandOnPath
        ${If} $0 = 1
            !insertmacro ChangePath remove
        ${EndIf}
        Delete "${SHORTCUT}"
        !insertmacro Dissociate .w2v w2vgui.Project
        !insertmacro Dissociate .w2vlesson w2vgui.Lesson
        !insertmacro RefreshAssociations
        DeleteRegKey HKCU "${ENTRY}"
    ${EndIf}
    DetailPrint "Removing files"
    SetDetailsPrint none
    !insertmacro RemoveFiles
    Delete "${ICON}"
    Delete "$INSTDIR\uninstall-w2vgui.exe"
    SetOutPath "$TEMP"
    RMDir "$INSTDIR"
    SetDetailsPrint both
    SetErrorLevel 0
SectionEnd
